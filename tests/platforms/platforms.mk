# make platforms        tests other CPUs, C libraries and systems; PLATFORMS=... picks some
# make sqlite-versions  runs every test on other SQLites; VERSIONS=... picks some
# make cluster          runs examples/cluster
# All three install or download what they lack, so `make test` leaves them out.

.PHONY: platforms platform-tools sqlite-versions cluster

PLATFORMS ?= aarch64 s390x musl windows no-avx
VERSIONS ?= 3.30 3.32 newest
PORTS := $(BUILD)/platforms

$(BUILD)/transcript: $(call objects,tests/platforms/transcript.c) $(SHARED) \
    $(call objects,$(addprefix tests/property/,problem.c reference.c trial.c))
	$(LINK_PROGRAM)

platform-tools:
	@.ci/setup build
	@tests/platforms/install.sh $(PLATFORMS)

$(PORTS)/sources/sqlite3/sqlite3.c: | platform-tools
	@tests/platforms/sources.sh $(PORTS)/sources

$(PORTS)/native.txt: $(EXTENSION) $(BUILD)/transcript
	@mkdir -p $(@D)
	@MAZEPATH_EXTENSION=$(abspath $(EXTENSION)) $(BUILD)/transcript >$@

PLATFORM_RUNS := $(addprefix platform/,$(PLATFORMS))

platforms: platform-tools
	@$(MAKE) -s -k $(JOBS) $(PLATFORM_RUNS)

$(PLATFORM_RUNS): platform/%: $(PORTS)/sources/sqlite3/sqlite3.c $(PORTS)/native.txt \
    $(BUILD)/sqllogic $(BUILD)/property
	+@BUILD=$(BUILD) tests/platforms/platform.sh $*

sqlite-versions:
	@.ci/setup build
	@$(MAKE) -s $(JOBS) programs sanitized bare test-extras
	@BUILD=$(BUILD) CC='$(CC)' tests/platforms/versions.sh $(VERSIONS)

cluster:
	@.ci/setup build
	@tests/platforms/install.sh cluster
	@$(MAKE) -s $(JOBS) all
	@examples/cluster/run.sh >$(BUILD)/cluster.txt
	@cat $(BUILD)/cluster.txt
	@diff examples/cluster/expected.txt $(BUILD)/cluster.txt
