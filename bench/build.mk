# make bench        every program and every measure
# make bench-quick  a few small programs
# BENCH_FLAGS adds options of bench/run measure; BENCH_PROGRAMS chooses the programs.
# make expectify    plant hints in Csmith programs and the training set; see docs/hints.md

EXPECTIFY_PROGRAMS ?= $(shell bench/run list --set training | cut -d' ' -f1)
BENCH_PROGRAMS ?= --set all
BENCH_MEASURE = bench/run measure --gcc $(GCC) --build $(BUILD) $(BENCH_FLAGS)

.PHONY: bench bench-quick bench-tools expectify
bench-tools: all $(BUILD)/unbalanced

$(BUILD)/unbalanced: $(BUILD)/obj/bench/unbalanced.o $(CORE)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

bench: bench-tools
	$(BENCH_MEASURE) $(BENCH_PROGRAMS)

expectify: $(BUILD)/odds.so
	bench/expectify --gcc $(GCC) --build $(BUILD) $(EXPECTIFY_FLAGS) $(EXPECTIFY_PROGRAMS)

bench-quick: bench-tools
	$(BENCH_MEASURE) --rounds 11 zlib tinyscheme snappy minpack
