/* Counts for a whole graph from those of some of its branches. Flow is first carried on from the
   known edges by the probabilities that the graph has. If any branch is unknown, it is then changed
   as little as will make it add up, known edges last. */
#ifndef ODDS_PROFILE_INFILL_H
#define ODDS_PROFILE_INFILL_H

#include "profile/graph.h"

struct given {
    /* Negative if nothing is known. */
    double count;
    /* Otherwise it is only a share of what the branch's known edges leave over. */
    bool is_firm;
};

/* `given` and `flow` are indexed by edge. A branch has counts for all its ordinary edges, or none.
 */
void infill(struct graph *graph, double entries, const struct given *given, double *flow);

#endif
