/* Exact answers, in GMP's rationals. */
#ifndef ODDS_TESTSUITE_EXACT_H
#define ODDS_TESTSUITE_EXACT_H

#include "profile/graph.h"

enum exact_operation { EXACT_ADD, EXACT_SUBTRACT, EXACT_APPLY };

/* a + b, a - b or a * b / PROBABILITY_ONE, rounded half up and held between 0 and `largest`. */
uint64_t exact_result(enum exact_operation operation, uint64_t a, uint64_t b, uint64_t largest);

/* Solves the equations of profile/flow.h by dense elimination, so only for small graphs. The flow
   starts in block `source`. The caller frees the frequencies. */
double *exact_frequencies_from(const struct graph *graph, const double *share, int source);

static inline double *exact_frequencies(const struct graph *graph, const double *share)
{
    return exact_frequencies_from(graph, share, GRAPH_ENTRY);
}

#endif
