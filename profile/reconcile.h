/* Makes a consistent profile from block counts that are noisy and have gaps. */
#ifndef ODDS_PROFILE_RECONCILE_H
#define ODDS_PROFILE_RECONCILE_H

#include "profile/graph.h"

struct sampling {
    /* By block: its samples, or 0 if it has none. */
    const double *samples;
    /* By block: it has code that samples could have fallen on. */
    const bool *has_code;
    /* By edge: the probability to fall back on. */
    const double *prediction;
    /* The count that one sample stands for. */
    double unit;
};

/* Replaces the graph's probabilities and counts. */
void reconcile(struct graph *graph, const struct sampling *sampling);

#endif
