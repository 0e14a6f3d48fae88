# make check-install  builds from a clone and a tarball, for other compilers too, and as packages

.PHONY: check-install
check-install: $(call results_of,$(call test_names,testsuite/install/*.sh))
	$(TALLY)

$(BUILD)/test/install/%.results: testsuite/install/%.sh all FORCE
	@$(TEST_ENVIRONMENT) testsuite/run install/$* $<
