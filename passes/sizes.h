/* Which code is compiled for size, and why. */
#ifndef ODDS_PASSES_SIZES_H
#define ODDS_PASSES_SIZES_H

#include "passes/host_sizes.h"

struct verdict {
    enum size_level level;
    /* A phrase such as "it never ran in training". Good until the next verdict. */
    const char *reason;
};

/* `index` is a block, edge or loop of the graph, which must be up to date. */
struct verdict sizes_judge(const struct graph *graph, enum size_scope scope, int index);

/* Whether the function's counts come from a run, even one that never reached it. */
bool sizes_was_trained(const struct graph *graph);

/* The least frequency at which the compiler takes a block for hot. */
double sizes_hot_frequency(const struct graph *graph);

/* Phrases for the caller to free. The first goes after the function's name, as "is marked cold"
   does, and the second after that of code with this count. */
char *sizes_explain_function(const struct standing *standing);
char *sizes_explain_count(const struct graph *graph, struct count count);

#endif
