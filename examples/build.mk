# make examples   the example clients of odds.h, as BUILD/examples/NAME.so

EXAMPLES := $(patsubst %,$(BUILD)/%.so,$(basename $(wildcard examples/*.c examples/*.cc)))

.PHONY: examples check-levels
examples: $(EXAMPLES)

$(BUILD)/examples/%.so: examples/%.c passes/odds.h
	@mkdir -p $(@D)
	$(CC) -std=c11 -idirafter passes -fPIC $(WARNINGS) $(CFLAGS) -shared $< -o $@

$(BUILD)/examples/%.so: examples/%.cc passes/odds.h $(BUILD)/compiler
	@mkdir -p $(@D)
	$(CXX) -std=gnu++14 -isystem $(GCC_HEADERS) -idirafter passes -fPIC -fno-rtti $(WARNINGS) \
		$(CXXFLAGS) -shared $< -o $@

$(call results_of,scripts/examples): $(EXAMPLES)

# Holds every answer of odds.h against GCC's own, on real programs.
$(call results_of,real/levels): $(BUILD)/plugins/same_answers.so
check-levels: $(call results_of,real/levels)
	@cat $(BUILD)/test/real/levels/table.txt
	$(TALLY)
