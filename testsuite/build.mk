# make check                      unit tests, DejaGnu and scripts; -j runs them side by side
# make check TESTS='unit/% dg'    some of them
# make check-real                 real programs, built with the plugin and run
# make check-dumps                the plugin's findings against GCC's own dumps

TESTS ?= %

beside_gcc = $(patsubst %$(notdir $(GCC)),%$(subst gcc,$(1),$(notdir $(GCC))),$(GCC))
anchored = $(if $(findstring /,$(1)),$(abspath $(1)),$(1))
TEST_ENVIRONMENT = BUILD=$(abspath $(BUILD)) GCC=$(call anchored,$(GCC)) \
	GXX=$(call anchored,$(call beside_gcc,g++)) GFORTRAN=$(call anchored,$(call beside_gcc,gfortran)) \
	PLUGIN=$(abspath $(BUILD)/odds.so) ODDS=$(abspath $(BUILD)/odds)

test_names = $(patsubst testsuite/%,%,$(basename $(wildcard $(1))))
UNIT_TESTS := $(call test_names,testsuite/unit/*_test.c)
SCRIPT_TESTS := $(call test_names,testsuite/scripts/*.sh)
REAL_TESTS := $(call test_names,testsuite/real/*.sh)
TEST_PLUGINS := $(patsubst %,$(BUILD)/%.so,$(call test_names,testsuite/plugins/*.cc))
results_of = $(1:%=$(BUILD)/test/%.results)
RUN_TEST = @$(TEST_ENVIRONMENT) testsuite/run $* $<
TALLY = @testsuite/tally $(BUILD)/test/results $^

.PHONY: check check-real check-dumps
check: $(call results_of,$(filter $(TESTS),$(UNIT_TESTS) dg $(SCRIPT_TESTS)))
	$(TALLY)

check-real: $(call results_of,real/programs)
	$(TALLY)

check-dumps: $(call results_of,real/dumps)
	@cat $(BUILD)/test/real/dumps/table.txt
	$(TALLY)

$(UNIT_TESTS:%=$(BUILD)/%): $(BUILD)/%: $(BUILD)/obj/testsuite/%.o \
		$(call objects,testsuite/unit/support/*.c) $(filter-out %/main.o,$(TOOL_OBJECTS)) $(CORE)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(TOOL_LIBS) -lcmocka -lgmp -o $@

$(TEST_PLUGINS): $(BUILD)/%.so: testsuite/%.cc $(BUILD)/compiler
	@mkdir -p $(@D) $(BUILD)/obj/testsuite/plugins
	$(CXX) $(PLUGIN_FLAGS) -MMD -MP -MF $(BUILD)/obj/testsuite/$*.d -shared $< -o $@

$(call results_of,$(UNIT_TESTS)): $(BUILD)/test/%.results: $(BUILD)/% FORCE
	$(RUN_TEST)

$(call results_of,dg): $(BUILD)/test/%.results: testsuite/odds.dg/%.exp $(BUILD)/odds.so \
		$(BUILD)/unbalanced FORCE
	$(RUN_TEST)

$(call results_of,$(SCRIPT_TESTS)): $(BUILD)/test/%.results: testsuite/%.sh all $(TEST_PLUGINS) \
		$(BUILD)/unbalanced FORCE
	$(RUN_TEST)

$(call results_of,$(REAL_TESTS)): $(BUILD)/test/%.results: testsuite/%.sh $(BUILD)/odds.so FORCE
	$(RUN_TEST)

-include $(wildcard $(BUILD)/obj/testsuite/unit/support/*.d)
