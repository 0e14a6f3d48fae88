/* The part of the host table that looks beyond one function. A function goes by the compiler's own
   pointer to its declaration (in GCC a `tree`), which is good until the next pass. */
#ifndef ODDS_PASSES_HOST_CALLS_H
#define ODDS_PASSES_HOST_CALLS_H

#include "passes/host.h"
#include "predict/effects.h"
#include "profile/call_graph.h"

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

    /* Fills an empty graph, all but the calls of ROUTINE_POINTER and the entries that are not
       counted. Returns whether it is a whole program's. */
    bool (*read_call_graph)(struct call_graph *graph);
    /* Not 0, and shared by a function and its clones. */
    uint64_t (*key_of)(const void *function);
    /* While a link is planned: attaches bytes to a function, for the link's parts to collect. */
    void (*carry)(const void *function, const void *note, size_t size);
    /* Leaves `note` as it is if nothing of that size is attached. */
    void (*collect)(const void *function, void *note, size_t size);
};

#endif
