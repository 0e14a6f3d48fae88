/* Block frequencies from edge shares: x(entry) = 1, and x(b) is the sum of x(source) * share over
   the edges into b. Where a block's shares add up to less than 1, the rest leaves the function. */
#ifndef ODDS_PROFILE_FLOW_H
#define ODDS_PROFILE_FLOW_H

#include "profile/graph.h"

/* A loop that cannot be left has no solution. It is given this many trips, or as many as the
   measured counts show if that is more, which leaves its header within 0.4% of balance. */
enum { FLOW_ENDLESS_TRIPS = 256 };

/* The share of an edge whose flow is fed in instead. Not 0, so that loops beyond it are still seen.
 */
#define FLOW_CUT 1e-30

struct flow;

/* Prepares for the graph's shape, which must not change while the result is in use. */
struct flow *flow_plan(const struct graph *graph);
void flow_free(struct flow *flow);

/* From now on, this much enters the block from nowhere, as at a second return from setjmp. */
void flow_feed(struct flow *flow, int block, double amount);

/* `share` is indexed by edge and `frequency` by block. Much cheaper than planning. */
void flow_solve(struct flow *flow, const double *share, double *frequency);

#endif
