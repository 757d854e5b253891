# The tests, the linters and the benchmark. Included by the Makefile at the top.

.PHONY: test test-extras programs sanitized bare lint linters bench bench-tools

JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

HARNESS := $(call objects,tests/harness/*.c)
SHARED := $(filter-out %/sqllogic.o,$(HARNESS))
CHECKS := $(patsubst tests/c/%.c,$(BUILD)/checks/%,$(wildcard tests/c/*.c))
LINK_PROGRAM = $(LINK) -o $@ $^ -lsqlite3 -lm -pthread

$(BUILD)/sqllogic: $(HARNESS)
	$(LINK_PROGRAM)

$(BUILD)/property: $(call objects,tests/property/*.c) $(SHARED)
	$(LINK_PROGRAM)

$(CHECKS): $(BUILD)/checks/%: $(BUILD)/tests/c/%.o $(SHARED)
	@mkdir -p $(@D)
	$(LINK_PROGRAM)

$(BUILD)/bench: $(call objects,tests/bench/*.c) $(SHARED)
	$(LINK_PROGRAM) -ltcod

programs: $(EXTENSION) $(BUILD)/sqllogic $(BUILD)/property $(CHECKS)

variant = BUILD=$(BUILD)/$(1) EXTENSION=$(BUILD)/$(1)/mazepath.$(SUFFIX)

sanitized:
	@$(MAKE) programs $(call variant,sanitized) CFLAGS='-O1 -g $(SANITIZERS)'

bare:
	@$(MAKE) all $(call variant,bare) CFLAGS=-O0 PNG=0 YAML=0

test: | $(filter setup,$(MAKECMDGOALS))
	@echo 'Building the extension, plain and with sanitizers, and the test programs'
	@$(MAKE) -s $(JOBS) programs sanitized bare test-extras
	@BUILD=$(BUILD) CC='$(CC)' tests/run.sh

FILES ?= $(shell find .ci src tests examples -type f)
LINTED := $(addprefix lint/,$(filter %.c %.h %.py %.sh %.tcl .ci/% tests/tcl/%,$(FILES)))
LINT_FLAGS = $(LANGUAGE) $(DEFINES) -Isrc -Itests $(CPPFLAGS)

lint: $(LINTED)

linters:
	@.ci/setup build lint

$(filter %.c,$(LINTED)): lint/%: | linters
	@clang-format-22 --dry-run -Werror $*
	@$(CC) $(LINT_FLAGS) -O2 -Werror -S -o - $* >/dev/null
	@clang-tidy-22 --quiet $* -- $(LINT_FLAGS) -fno-caret-diagnostics

$(filter %.h,$(LINTED)): lint/%: | linters
	@clang-format-22 --dry-run -Werror $*

$(filter %.py,$(LINTED)): lint/%: | linters
	@flake8 --max-line-length 100 $*
	@mypy --strict --ignore-missing-imports --no-error-summary --cache-dir $(BUILD)/mypy $*

$(filter %.sh lint/.ci/%,$(LINTED)): lint/%: | linters
	@shellcheck $*

# Debian has no linter for Tcl; this finds unbalanced braces and quotes.
$(filter %.tcl lint/tests/tcl/%,$(LINTED)): lint/%: | linters
	@echo 'exit [expr {![info complete [read [open $*]]]}]' | tclsh

bench-tools:
	@PYTHON=$(PYTHON) .ci/setup build bench

bench: bench-tools
	@$(MAKE) -s $(JOBS) all $(BUILD)/bench
	@PYTHON=$(PYTHON) $(BUILD)/bench $(if $(MAPS),--maps $(MAPS)) \
	  $(if $(FUNCTIONS),--functions $(FUNCTIONS)) $(SECTIONS)
