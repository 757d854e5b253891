# make              builds mazepath.so; PNG=0 and YAML=0 leave out libpng and libyaml
# make setup        installs the packages that are missing
# make demo         solves and draws a stored maze
# make install      installs under PREFIX, or DESTDIR and PREFIX; `make uninstall` undoes it
# make dist         writes the source tarball and the one-file mazepath.c and .h into dist/
# make wheel npm    writes the packages for Python and Node into dist/
# make test         runs every test
# make lint         runs the linters; FILES=... picks files
# make bench        runs the benchmark; SECTIONS=... picks sections, MAPS=folder adds Moving AI maps

PNG ?= 1
YAML ?= 1
PYTHON ?= /usr/bin/python3
BUILD ?= build
DIST := dist

# The system is the one that the compiler builds for, so CC alone makes a cross build.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
ifneq (,$(findstring -apple-,$(MACHINE)))
  SUFFIX := dylib
  LOADABLE := -dynamiclib -Wl,-exported_symbol,_sqlite3_mazepath_init
  # Apple's own SQLite is built without extensions, so Homebrew's goes first.
  BREW := $(shell brew --prefix 2>/dev/null)
  CPPFLAGS ?= $(if $(BREW),-I$(BREW)/opt/sqlite/include -I$(BREW)/include)
  LDFLAGS ?= $(if $(BREW),-L$(BREW)/opt/sqlite/lib -L$(BREW)/lib)
else ifneq (,$(findstring -mingw,$(MACHINE))$(findstring -windows,$(MACHINE)))
  SUFFIX := dll
  LOADABLE := -shared -static-libgcc
else
  SUFFIX := so
  LOADABLE := -shared -Wl,--version-script=src/bindings/c/exports.map
endif
EXTENSION ?= mazepath.$(SUFFIX)

# Inlining across files saves a twentieth of a call on a small grid. For that, clang would need a
# plugin for the linker.
IS_CLANG := $(findstring clang,$(shell $(CC) --version 2>/dev/null))
CFLAGS ?= -O2$(if $(findstring -linux,$(MACHINE)),$(if $(IS_CLANG),, -flto=auto))

# Contracted arithmetic would make distances differ in the last bit from one CPU to another.
LANGUAGE := -std=c23 -ffp-contract=off -Wall -Wextra -Wconversion
DEFINES := -DMAZEPATH_PNG=$(PNG) -DMAZEPATH_YAML=$(YAML)
COMPILE := $(CC) $(LANGUAGE) -fPIC -fvisibility=hidden $(DEFINES) $(CPPFLAGS) $(CFLAGS)
LINK := $(CC) $(CFLAGS) $(LDFLAGS)
LIBRARIES := $(if $(filter 1,$(PNG)),-lpng) $(if $(filter 1,$(YAML)),-lyaml) -lm

SOURCES := $(sort $(wildcard src/*.c src/*/*.c src/*/*/*.c))
objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1)))

.PHONY: all setup demo clean always
.DELETE_ON_ERROR:

all: $(EXTENSION)

$(EXTENSION): $(call objects,$(SOURCES))
	$(LINK) $(LOADABLE) -o $@ $^ $(LIBRARIES)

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
	rm -rf $(BUILD) $(DIST) $(EXTENSION)

include src/bindings/bindings.mk tests/tests.mk $(wildcard tests/*/*.mk)
-include $(wildcard $(BUILD)/src/*.d $(BUILD)/*/*/*.d $(BUILD)/src/*/*/*.d)
