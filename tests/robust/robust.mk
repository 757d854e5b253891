# The extension under duress: see docs/robustness.md.

.PHONY: eager threaded coverage

EAGER := -include tests/robust/eager.h

$(BUILD)/robust: $(call objects,tests/robust/*.c) $(SHARED)
	$(LINK_PROGRAM)

$(BUILD)/checks/hosts: $(BUILD)/tests/robust/host.o

programs: $(BUILD)/robust

eager:
	@$(MAKE) all $(call variant,eager) CFLAGS='-O0 -g $(SANITIZERS) $(EAGER)'

threaded:
	@$(MAKE) all $(BUILD)/threaded/robust $(call variant,threaded) CFLAGS='-O0 -g -fsanitize=thread'

$(BUILD)/locales/de_DE/LC_NUMERIC:
	@mkdir -p $(@D)
	localedef -i de_DE -f ISO-8859-1 $(@D)

test-extras: eager threaded $(BUILD)/locales/de_DE/LC_NUMERIC

# Without optimisation or inlining, so that a branch in the source is counted once.
COUNTING := -O0 --coverage -Dalways_inline=unused -Wno-psabi

# Debian's gcovr cannot read what GCC 16 writes.
$(BUILD)/gcovr/bin/gcovr:
	micromamba create -q -y -p $(abspath $(BUILD)/gcovr) --override-channels -c conda-forge gcovr

coverage: $(BUILD)/gcovr/bin/gcovr
	@.ci/setup build
	@$(MAKE) -s $(JOBS) programs
	@$(MAKE) -s $(JOBS) all $(call variant,coverage/plain) CFLAGS='$(COUNTING)'
	@$(MAKE) -s $(JOBS) all $(call variant,coverage/eager) CFLAGS='$(COUNTING) $(EAGER)'
	@find $(BUILD)/coverage -name '*.gcda' -delete
	@BUILD=$(BUILD) tests/robust/coverage.sh
