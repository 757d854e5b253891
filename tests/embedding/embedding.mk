# The ways to install mazepath, each tried outside the checkout, and the linters of JavaScript.

.PHONY: embedding-tools embedding-packages test-embedding lint-javascript

NEED := tests/embedding/need.sh

embedding-tools:
	@$(NEED) g++ c++ --version
	@$(NEED) git git --version
	@$(NEED) pkgconf pkg-config --version
	@$(NEED) mypy mypy --version
	@$(NEED) 'python3-venv python3-numpy' $(PYTHON) -c 'import ensurepip, numpy'

# The wheel waits for the tools, since it is Python that writes it.
embedding-packages: embedding-tools $(BUILD)/carrier/mazepath.so
	@$(MAKE) -s dist wheel npm >/dev/null

test-extras: embedding-packages

# Debian's eslint and TypeScript are older than the syntax in use, so these come by npm.
NODE_TOOLS := $(BUILD)/node-tools
NODE_PACKAGES := eslint@10.17.0 @eslint/js@10.0.1 typescript@7.1.2 @types/node@26.6.13 \
  @types/better-sqlite3@9.6.0

$(NODE_TOOLS)/installed: tests/embedding/embedding.mk | linters
	@$(NEED) npm npm --version
	@npm install --prefix $(@D) --loglevel error --no-audit --no-fund --ignore-scripts \
	  $(NODE_PACKAGES) >/dev/null
	@touch $@

test-embedding: $(NODE_TOOLS)/installed
	@$(NEED) clang-22 clang-22 --version
	@$(MAKE) -s $(JOBS) all $(BUILD)/sqllogic embedding-packages
	@for suite in install python 'one_file --every-build' node; do \
	  set -- $$suite; PYTHON=$(PYTHON) tclsh tests/embedding/$$1.tcl $(BUILD) $$2 || exit; done

JAVASCRIPT := $(filter %.js %.mjs,$(FILES))

lint: $(if $(JAVASCRIPT)$(filter %.ts,$(FILES)),lint-javascript)

# tsc would take index.d.ts in place of index.js unless both are named. The files that import
# the installed package are checked against it by node.tcl.
lint-javascript: $(NODE_TOOLS)/installed
	@NODE_PATH=$(NODE_TOOLS)/node_modules $(NODE_TOOLS)/node_modules/.bin/eslint \
	  --config tests/embedding/eslint.config.js $(or $(JAVASCRIPT),src/bindings/node)
	@$(NODE_TOOLS)/node_modules/.bin/tsc --noEmit --strict --allowJs --checkJs --module nodenext \
	  --typeRoots $(NODE_TOOLS)/node_modules/@types --types node src/bindings/node/index.*
