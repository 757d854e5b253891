# Measurements at the largest sizes, which take minutes and gigabytes: see docs/robustness.md.

.PHONY: gaps limits

SIDE ?= 16384

$(BUILD)/gaps $(BUILD)/peaks: $(BUILD)/%: $(BUILD)/tests/limits/%.o $(SHARED) \
		$(call objects,$(addprefix tests/robust/,script.c watch.c host.c))
	$(LINK_PROGRAM)

gaps: all $(BUILD)/gaps
	@$(BUILD)/gaps tests/robust/large.sql $(SIDE) '$(ONLY)'

limits: all $(BUILD)/peaks
	@tests/limits/shell.sh
	@$(BUILD)/peaks tests/robust/large.sql 2048
	@$(BUILD)/peaks tests/robust/large.sql 16384
