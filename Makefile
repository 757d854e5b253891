# make              builds mazepath.so; PNG=0 and YAML=0 leave out libpng and libyaml
# make setup        installs the packages that are missing
# make demo         solves and draws a stored maze
# make test         runs every test
# make lint         runs the linters; FILES=... picks files
# make bench        runs the benchmark; SECTIONS=... picks sections, MAPS=folder adds Moving AI maps

PNG ?= 1
YAML ?= 1
CFLAGS ?= -O2
PYTHON ?= /usr/bin/python3
BUILD ?= build
SUFFIX := $(if $(filter Darwin,$(shell uname -s)),dylib,so)
EXTENSION ?= mazepath.$(SUFFIX)

# Contracted arithmetic would make distances differ in the last bit from one CPU to another.
LANGUAGE := -std=c11 -ffp-contract=off -Wall -Wextra -Wconversion
DEFINES := -DMAZEPATH_PNG=$(PNG) -DMAZEPATH_YAML=$(YAML)
COMPILE := $(CC) $(LANGUAGE) -fPIC -fvisibility=hidden $(DEFINES) $(CPPFLAGS) $(CFLAGS)
LINK := $(CC) $(CFLAGS) $(LDFLAGS)
LIBRARIES := $(if $(filter 1,$(PNG)),-lpng) $(if $(filter 1,$(YAML)),-lyaml) -lm

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1)))

.PHONY: all setup demo clean always
.DELETE_ON_ERROR:

all: $(EXTENSION)

$(EXTENSION): $(call objects,src/*.c src/*/*.c)
	$(LINK) -shared -o $@ $^ $(LIBRARIES)

# The extension sees only src/, and the tests see only tests/.
$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -I$(firstword $(subst /, ,$<)) -MMD -MP -c -o $@ $<

# Rewritten only when the flags change. Everything waits for it, and it for `setup` if asked for.
$(BUILD)/flags: always | $(filter setup,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	@echo '$(COMPILE) $(LINK)' | cmp -s - $@ || echo '$(COMPILE) $(LINK)' >$@

setup:
	@CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' PNG=$(PNG) YAML=$(YAML) .ci/setup build

demo: $(EXTENSION)
	@sqlite3 -bail -init /dev/null <examples/demo/demo.sql

clean:
	rm -rf $(BUILD) $(EXTENSION)

include tests/tests.mk $(wildcard tests/*/*.mk)
-include $(wildcard $(BUILD)/src/*.d $(BUILD)/*/*/*.d)
