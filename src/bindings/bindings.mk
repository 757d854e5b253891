# Installing and packaging. Included by the Makefile at the top.

.PHONY: static install uninstall amalgamation dist wheel npm

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

VERSION := $(shell sed -n 's/^.define MAZEPATH_VERSION "\(.*\)"/\1/p' src/mazepath.h)
RELEASE := mazepath-$(VERSION)
RELEASED := Makefile README.md LICENSE CHANGELOG.md src sql tests examples docs \
  .ci .clang-format .clang-tidy .gitignore

$(BUILD)/joined/mazepath.c: src/bindings/c/join.awk src/bindings/c/prelude.h LICENSE $(SOURCES) \
    $(wildcard src/*.h src/*/*.h src/*/*/*.h)
	@mkdir -p $(@D)
	cp src/mazepath.h $(@D)
	@awk -v version=$(VERSION) -f $< $(SOURCES) >$@

# Machine code, so that any compiler can link the library.
$(BUILD)/joined/mazepath.o: $(BUILD)/joined/mazepath.c $(BUILD)/flags
	$(COMPILE) -fno-lto -DSQLITE_CORE -c -o $@ $<

$(BUILD)/libmazepath.a: $(BUILD)/joined/mazepath.o
	$(AR) rcs $@ $^

static: $(BUILD)/libmazepath.a

# The library is static only, so what it needs goes under Libs, not Libs.private.
install: $(EXTENSION) $(BUILD)/libmazepath.a
	umask 022 && mkdir -p '$(DESTDIR)$(LIBDIR)/pkgconfig' '$(DESTDIR)$(INCLUDEDIR)' \
	  '$(DESTDIR)$(DATADIR)/mazepath/sql'
	install -m 755 $(EXTENSION) '$(DESTDIR)$(LIBDIR)/mazepath.$(SUFFIX)'
	install -m 644 $(BUILD)/libmazepath.a '$(DESTDIR)$(LIBDIR)'
	install -m 644 src/mazepath.h '$(DESTDIR)$(INCLUDEDIR)'
	install -m 644 sql/*.sql '$(DESTDIR)$(DATADIR)/mazepath/sql'
	@rm -f $(BUILD)/mazepath.pc
	@printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' \
	  'extension=$${libdir}/mazepath.$(SUFFIX)' 'sqldir=$(DATADIR)/mazepath/sql' '' \
	  'Name: mazepath' 'Description: Shortest paths on grids, in SQL' 'Version: $(VERSION)' \
	  'Requires: sqlite3 >= 3.31.0' 'Cflags: -I"$${includedir}"' \
	  'Libs: -L"$${libdir}" -lmazepath $(strip $(LIBRARIES))' >$(BUILD)/mazepath.pc
	install -m 644 $(BUILD)/mazepath.pc '$(DESTDIR)$(LIBDIR)/pkgconfig'

uninstall:
	rm -f '$(DESTDIR)$(LIBDIR)/mazepath.$(SUFFIX)' '$(DESTDIR)$(LIBDIR)/libmazepath.a' \
	  '$(DESTDIR)$(LIBDIR)/pkgconfig/mazepath.pc' '$(DESTDIR)$(INCLUDEDIR)/mazepath.h'
	rm -rf '$(DESTDIR)$(DATADIR)/mazepath'

amalgamation: $(BUILD)/joined/mazepath.c
	@mkdir -p $(DIST)
	cp $< src/mazepath.h $(DIST)

dist: amalgamation
	rm -rf $(BUILD)/$(RELEASE)
	mkdir $(BUILD)/$(RELEASE)
	cp -R $(RELEASED) $(BUILD)/$(RELEASE)
	tar -czf $(DIST)/$(RELEASE).tar.gz --exclude __pycache__ --exclude node_modules \
	  -C $(BUILD) $(RELEASE)
	rm -rf $(BUILD)/$(RELEASE)

# Looks for libraries beside itself. Unlike a RUNPATH, an RPATH also serves libpng's need of zlib.
$(BUILD)/carrier/mazepath.so: $(call objects,$(SOURCES))
	$(if $(findstring -linux,$(MACHINE)),,$(error `make wheel` and `make npm` need Linux))
	@mkdir -p $(@D)
	$(LINK) $(LOADABLE) -s -Wl,--disable-new-dtags,-rpath,'$$ORIGIN' -o $@ $^ $(LIBRARIES)

LICENSES ?= /usr/share/doc

wheel npm: $(BUILD)/carrier/mazepath.so
	@mkdir -p $(DIST)
	PYTHONPATH=src/bindings/python $(PYTHON) -B src/bindings/pack.py $@ $< '$(LICENSES)' $(DIST)
