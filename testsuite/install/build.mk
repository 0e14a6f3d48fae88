# make check-install  builds from a clone and a tarball, for other compilers too, and as packages

INSTALL_RESULTS := $(call results_of,$(call test_names,testsuite/install/*.sh))

.PHONY: check-install
check-install: $(INSTALL_RESULTS)
	$(TALLY)

$(INSTALL_RESULTS): $(BUILD)/test/%.results: testsuite/%.sh all FORCE
	$(RUN_TEST)
