# make fuzz         runs each fuzzer for FUZZ_SECONDS; FUZZERS=... picks some, and -j runs several

FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang-22
ALL_FUZZERS := packed characters values images search
FUZZERS ?= $(ALL_FUZZERS)
FUZZ_FLAGS := -O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS)

.PHONY: fuzz fuzzers

fuzz: $(addprefix fuzz/,$(FUZZERS))

$(addprefix fuzz/,$(ALL_FUZZERS)): fuzz/%: fuzzers
	tests/fuzz/run.sh $(BUILD) $* -max_total_time=$(FUZZ_SECONDS)

test-extras: fuzzers

fuzzers: $(BUILD)/fuzz/seeds
	@FUZZ_CC=$(FUZZ_CC) .ci/setup fuzz
	@$(MAKE) $(BUILD)/fuzz/fuzzer BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) CFLAGS='$(FUZZ_FLAGS)'

$(BUILD)/fuzzer: $(call objects,$(SOURCES) tests/fuzz/*.c)
	$(LINK) -fsanitize=fuzzer -o $@ $^ -lsqlite3 -lz $(LIBRARIES)

$(BUILD)/fuzz/seeds: tests/fuzz/seeds.sql | $(EXTENSION)
	rm -rf $@
	mkdir -p $(addprefix $@/,$(ALL_FUZZERS))
	cd $@ && sqlite3 -bail -init /dev/null -cmd '.load $(abspath $(EXTENSION))' \
	  <$(abspath $<) >/dev/null || { rm -rf $(abspath $@); exit 1; }
