/* The part of the host table that deals with compiling for size. */
#ifndef ODDS_PASSES_HOST_SIZES_H
#define ODDS_PASSES_HOST_SIZES_H

#include "passes/host.h"

enum size_level { LEVEL_NO, LEVEL_BALANCED, LEVEL_MAX };

enum size_scope {
    SCOPE_FUNCTION,
    SCOPE_BLOCK,
    SCOPE_EDGE,
    /* One that is emitted for a block or, with NONE for the block, the one being emitted now. */
    SCOPE_INSTRUCTION,
    SCOPE_LOOP,
    SCOPE_NEST,
};

/* What the compiler holds against a function as a whole. */
struct standing {
    struct count count;
    /* `for_size`: by -Os or an attribute. */
    bool for_size, marked_cold, unlikely, runs_once;
    /* A guess is hot from one part in this many of the entry's count. */
    int hot_fraction;
    /* A measured count is hot from this on; 0 if nothing was measured. */
    int64_t hot_count;
};

struct host_sizes {
    /* The compiler's own answer. `index` is into the graph. */
    enum size_level (*level)(const struct graph *graph, enum size_scope scope, int index);
    struct standing (*standing)(void);
};

#endif
