/* Loops that no flow can leave. */
#ifndef ODDS_PROFILE_ENDLESS_H
#define ODDS_PROFILE_ENDLESS_H

#include "profile/graph.h"

/* Shares that miss a sum of 1 by less than this miss it by rounding alone. */
#define SHARE_NOISE 1e-11

/* Lowers the shares of the edges back to each such loop's first block, so that it runs `trips`
   times for each entry, or as often as measured counts say if that is more. */
void endless_loops_open(const struct graph *graph, double *share, double trips);

#endif
