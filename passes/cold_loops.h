/* `warn=cold`, and the report's lines for loops that are compiled for size. */
#ifndef ODDS_PASSES_COLD_LOOPS_H
#define ODDS_PASSES_COLD_LOOPS_H

#include "passes/function.h"
#include "passes/options.h"

static inline bool cold_loops_wanted(void)
{
    return options.warn & WARN_COLD || options.report;
}

/* By loop: the location of its test, as a rule. The caller frees them. */
uint64_t *cold_loops_locate(const struct graph *graph);

/* Notes why loops are cold while the calls that make them so are not yet inlined or split off. */
void cold_loops_remember(const struct graph *graph);

/* Tells of the function's cold loops, once, when the inliner and the clients are done with it. */
void cold_loops_after_pass(struct watched *function, int pass);

#endif
