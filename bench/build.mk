# make bench        every program and every measure
# make bench-quick  a few small programs
# make bench-portable [OTHER_GCC=... OTHER_BUILD=...]  portable profiles on the test set and Lua
# BENCH_FLAGS adds options of bench/run measure; BENCH_PROGRAMS chooses the programs.
# make expectify    plant hints in Csmith programs and the training set; see docs/hints.md

EXPECTIFY_PROGRAMS ?= $(shell bench/run list --set training | cut -d' ' -f1)
BENCH_PROGRAMS ?= --set all
OTHER_BUILD ?= $(BUILD)/other
BENCH_MEASURE = bench/run measure --gcc $(GCC) --build $(BUILD) $(BENCH_FLAGS)

.PHONY: bench bench-quick bench-portable bench-tools expectify
bench-tools: all $(BUILD)/unbalanced

$(BUILD)/unbalanced: $(BUILD)/obj/bench/unbalanced.o $(CORE)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

bench: bench-tools
	$(BENCH_MEASURE) $(BENCH_PROGRAMS)

bench-portable: BENCH_PROGRAMS = --set test
bench-portable: bench-tools
	$(if $(OTHER_GCC),$(MAKE) GCC=$(OTHER_GCC) BUILD=$(OTHER_BUILD) all)
	bench/run portable --gcc $(GCC) --build $(BUILD) $(BENCH_FLAGS) $(BENCH_PROGRAMS) \
		$(if $(OTHER_GCC),--other-gcc $(OTHER_GCC) --other-build $(OTHER_BUILD))
	bench/run portable --gcc $(GCC) --build $(BUILD) $(BENCH_FLAGS) --cases release lua5.4

expectify: $(BUILD)/odds.so
	bench/expectify --gcc $(GCC) --build $(BUILD) $(EXPECTIFY_FLAGS) $(EXPECTIFY_PROGRAMS)

bench-quick: bench-tools
	$(BENCH_MEASURE) --rounds 11 zlib tinyscheme snappy minpack
