/* The consistent counts that cost least, where each edge and block may wish for its own. */
#ifndef ODDS_PROFILE_NEAREST_FLOW_H
#define ODDS_PROFILE_NEAREST_FLOW_H

#include "profile/graph.h"

/* A cost that holds a count fixed, if any flow can. The others should be under 1000 or so. */
enum { COST_FIXED = 1 << 29 };

/* All zeroes is no opinion. */
struct wish {
    double wanted;
    /* The cost of each execution under or over that. */
    int under, over;
    /* The result, exact to 1/256 while all that is wanted adds up to under 2^52. */
    double flow;
};

/* Blocks without ordinary successors end the function, and edges that unwind carry nothing. Among
   flows of equal cost the choice is arbitrary, and flow may circle in a loop that nothing enters.
 */
void nearest_flow(const struct graph *graph, struct wish *edges, struct wish *blocks);

bool block_has_ordinary_succ(const struct graph *graph, int block);

#endif
