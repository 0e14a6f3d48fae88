# make deps          install the Debian packages that the other goals on the line need
# make demo          show the plugin at work on Lua
# make lint          every linter; -j and -k help
# make check-matrix  make check with each GCC of MATRIX

include setup/install.mk

MATRIX ?= 11 12 13 14 15 16

.PHONY: deps demo check-matrix lint lint-format lint-python lint-shell

OTHER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
BUILDING_GOALS := all deb demo examples install install-plugin
PACKAGE_LISTS := setup/build-packages.txt \
	$(if $(filter-out $(BUILDING_GOALS),$(or $(OTHER_GOALS),check)),setup/packages.txt) \
	$(if $(filter bench% check-levels check-real expectify model long-%,$(OTHER_GOALS)),bench/packages.txt) \
	$(if $(filter long-%,$(OTHER_GOALS)),testsuite/long/packages.txt)

deps:
	@echo "odds: all packages are installed"

# Make remakes an included file before anything else, and then starts again. So the other goals
# wait for the packages even under -j, and the compiler is asked for its headers anew.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
ifndef MAKE_RESTARTS
include $(BUILD)/deps.mk
$(BUILD)/deps.mk: FORCE
	@setup/deps $(PACKAGE_LISTS)
	@mkdir -p $(@D) && touch $@
endif
endif

demo: $(BUILD)/odds.so $(BUILD)/unbalanced
	@$(TEST_ENVIRONMENT) setup/demo

check-matrix:
	@MAKE="$(MAKE)" setup/matrix $(BUILD)/matrix $(MATRIX)

SOURCE_FOLDERS := $(wildcard plugin passes predict profile tool testsuite bench examples setup .ci)
files_named = $(sort $(foreach name,$(1),$(shell find $(SOURCE_FOLDERS:%=%/) -name '$(name)')))
scripts_for = $(shell grep -rlIE '^$(HASH)!.*\<$(1)' $(SOURCE_FOLDERS:%=%/))
HASH := \#
PYTHON_FILES = $(sort $(call files_named,*.py) $(call scripts_for,python))

# The harnesses need headers that only bench/run fetch brings.
TIDIED := $(filter-out bench/harness/%,$(call files_named,*.c *.cc))
# The examples include <odds.h> as if it were installed.
# Without thread-safe statics, clang-tidy suspects every extern variable.
tidy_flags = -Wno-unknown-attributes $(if $(filter %.c,$(1)),$(C_FLAGS) -idirafter passes,$(if \
	$(filter plugin/% testsuite/plugins/% examples/%,$(1)),$(PLUGIN_FLAGS) -idirafter passes -fthreadsafe-statics,-std=c++20))

lint: lint-format lint-python lint-shell $(TIDIED:%=lint-tidy/%)

lint-format:
	@clang-format --dry-run --Werror $(call files_named,*.c *.cc *.h)

lint-python:
	@flake8 $(PYTHON_FILES)
	@mypy --strict --scripts-are-modules --cache-dir $(BUILD)/mypy --no-error-summary \
		$(filter-out testsuite/%,$(PYTHON_FILES))

lint-shell:
	@shellcheck --external-sources --source-path=SCRIPTDIR \
		$(sort $(call files_named,*.sh) $(call scripts_for,(ba)?sh))

# Its standard error holds only counts of what it ignored in system headers.
lint-tidy/%: FORCE
	@output=$$(clang-tidy --quiet $* -- $(call tidy_flags,$*) 2>&1) || { echo "$$output"; exit 1; }
