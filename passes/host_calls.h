/* The part of the host table that looks beyond one function. A function goes by the compiler's own
   pointer to its declaration (in GCC a `tree`), which is good until the next pass. */
#ifndef ODDS_PASSES_HOST_CALLS_H
#define ODDS_PASSES_HOST_CALLS_H

#include "passes/host.h"
#include "predict/effects.h"

struct call_site {
    /* Null for an indirect call. */
    const void *callee;
    uint64_t location;
};

struct call_sites {
    ARRAY(struct call_site) all;
};

struct host_calls {
    /* The function in hand. */
    const void *(*this_function)(void);
    /* Null if the compilation neither defines nor uses the symbol. */
    const void *(*function_named)(const char *symbol);
    const char *(*symbol_of)(const void *function);
    /* Replaces `sites` by the calls of a block, in GIMPLE or RTL, in order. */
    void (*read_sites)(int block, struct call_sites *sites);
    /* Whether a GIMPLE block loads or stores, other than by calls. */
    bool (*accesses_memory)(int block);
    /* What the compiler knows just now, which grows as it works through the callees. A null
       function stands for an unknown callee. */
    void (*read_effects)(const void *function, struct effects *effects);
};

#endif
