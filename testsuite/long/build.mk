# make long-RUN     one of LONG_RUNS; docs/robustness.md describes them
# make long-faults  plant a fault for each run, and see that it is noticed
# SHARE=10 takes a tenth of the cases, chosen by SEED. ONLY=GLOB names cases, MINUTES=5 stops after
# that much processor time, and FRESH=1 forgets the cases that have passed.

LONG_RUNS := scaling gcc-tests verifier csmith corpus binutils sanitizers valgrind fuzz limits cost
BLOCKS ?= 1000 10000 100000
LONG_OPTIONS = --gcc $(GCC) --build $(BUILD) $(SHARE:%=--share %) $(SEED:%=--seed %) \
	$(MINUTES:%=--minutes %) $(if $(ONLY),--only '$(ONLY)') $(if $(FRESH),--fresh) $(if $(FAULT),--fault)

.PHONY: $(LONG_RUNS:%=long-%) long-faults
$(LONG_RUNS:%=long-%): long-%: $(BUILD)/odds.so $(BUILD)/odds $(BUILD)/plugins/sabotage.so
	@BLOCKS='$(BLOCKS)' MATRIX='$(MATRIX)' testsuite/long/run $* $(LONG_OPTIONS)

long-faults:
	@for run in $(LONG_RUNS); do $(MAKE) --silent long-$$run FAULT=1 || echo "FAIL: $$run"; done | \
		testsuite/tally $(BUILD)/test/long-faults.results /dev/stdin

# A copy of the plugin that counts its steps and measures its time and memory.
long-scaling: long-metered
long-metered: FORCE
	@$(MAKE) --silent BUILD=$(BUILD)/metered CFLAGS='-O2 -fprofile-arcs' \
		CXXFLAGS='-O2 -fprofile-arcs' $(BUILD)/metered/meter/odds.so

METERED := watch_pass_starts watch_pass_ended watch_estimate watch_function_ends watch_switches \
	malloc calloc reallocarray vasprintf free
$(BUILD)/meter/odds.so: $(PLUGIN_OBJECTS) $(BUILD)/obj/testsuite/long/meter.o $(CORE)
	@mkdir -p $(@D)
	$(CC) -shared $(CFLAGS) $^ $(METERED:%=-Wl,--wrap=%) -Wl,--version-script=plugin/exports.map \
		-l:libjansson.a -lm -o $@

long-csmith: $(MATRIX:%=long-plugin-%)
long-plugin-%: FORCE
	@$(MAKE) --silent BUILD=$(BUILD)/matrix/$* \
		GCC=$(if $(filter 11 12,$*),gcc-$*,$(or $(ODDS_CACHE),$(HOME)/.cache/odds)/gcc-$*/bin/gcc) \
		$(BUILD)/matrix/$*/odds.so $(if $(FAULT),$(BUILD)/matrix/$*/plugins/sabotage.so)

SANITIZE := -O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
long-sanitizers: long-sanitized $(TEST_PLUGINS) $(BUILD)/unbalanced
long-sanitized: FORCE
	@$(MAKE) --silent BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' $(addprefix $(BUILD)/sanitized/, \
		odds odds.so $(UNIT_TESTS))

long-fuzz: long-fuzzer
# Clang's check of pointers would object to adding 0 to an empty array's null.
long-fuzzer: FORCE
	@$(MAKE) --silent BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow' $(BUILD)/fuzz/fuzzer

$(BUILD)/fuzzer: $(BUILD)/obj/testsuite/long/fuzzer.o $(filter-out %/main.o,$(TOOL_OBJECTS)) $(CORE)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(TOOL_LIBS) -o $@
