/* The part of the host table that deals with compiling for size. */
#ifndef ODDS_PASSES_HOST_SIZES_H
#define ODDS_PASSES_HOST_SIZES_H

#include "passes/host.h"
#include "predict/size_level.h"

enum size_scope {
    SCOPE_FUNCTION,
    SCOPE_BLOCK,
    SCOPE_EDGE,
    /* One that is emitted for a block or, with NONE for the block, the one being emitted now. */
    SCOPE_INSTRUCTION,
    SCOPE_LOOP,
    SCOPE_NEST,
};

/* What the compiler holds for or against a function as a whole. */
struct standing {
    const char *name;
    uint64_t location;
    struct count count;
    /* `for_size`: by its options. `in_rtl` and `inlined` tell how far it has come. */
    bool for_size, marked_cold, unlikely, runs_once, is_hot, inlined, in_rtl;
    /* A guess is hot from one part in this many of the entry's count. */
    int hot_fraction;
    /* The text that `mark` gave it or the function that it was made from, or null. */
    const char *mark;
};

/* All zero if the unit has no measured counts. */
struct training {
    int64_t runs, largest_count, hot_count;
    bool is_sampled;
};

struct call_link {
    /* At the other end: a `function` for the calls below. Null for an indirect call. */
    const void *function;
    uint64_t location;
    /* The caller's body and the call's block in it, if that is in memory. */
    void *body;
    int block;
};

/* A `function` is a node of the call graph, or null for the one that the table works on. */
struct host_sizes {
    /* The compiler's own answer. `index` is into the graph. */
    enum size_level (*level)(const struct graph *graph, enum size_scope scope, int index);
    struct standing (*standing)(const void *function);
    struct training (*training)(void);
    /* Finds a call in a block that makes the compiler take the block for never run. */
    bool (*find_cold_call)(int block, struct call_link *call);
    /* Gives the first call from another function, and returns how many there are. */
    int (*find_caller)(const void *function, struct call_link *call);

    /* Switches the function's options to those of -Os, or back. */
    void (*set_for_size)(bool for_size);
    /* Holds for the function's own code. Callers do not come to be taken for cold. */
    void (*set_unlikely)(bool unlikely);
    /* From now on, cold calls do not make the function's blocks cold again. */
    void (*keep_warm)(void);
    void (*set_hot_count)(int64_t count);
    /* The text goes with the function to its clones, and to the link. */
    void (*mark)(const char *text);

    /* Adds a note to what `host->warn` has just said at `warned`. */
    void (*note)(uint64_t warned, bool is_error, uint64_t location, const char *text);
};

#endif
