/* Graphs to test with. Add blocks and edges in any order, then finish. */
#ifndef ODDS_TESTSUITE_SKETCH_H
#define ODDS_TESTSUITE_SKETCH_H

#include "profile/graph.h"

/* Just an entry and an exit. */
struct graph sketch_empty(void);

int sketch_add_block(struct graph *graph);
void sketch_add_edge(struct graph *graph, int source, int target, unsigned flags);

/* Adds about `size` blocks of random structured code, which end by going to `next`. Returns the
   first. */
int sketch_add_nest(struct graph *graph, int size, int next);

/* Adds edges between random blocks, other than the entry and the exit. */
void sketch_add_jumps(struct graph *graph, int jumps, unsigned flags);

/* Leads the entry to `first`, links the graph and draws its probabilities. */
void sketch_finish(struct graph *graph, int first);

/* Each block's ordinary edges get random shares of exactly 1, and its other edges none. */
void sketch_draw_probabilities(struct graph *graph);

/* Structured code of up to 30 blocks, with jumps of each kind into and out of it. */
struct graph sketch_tangled(void);

/* The probabilities, by edge, for the caller to free. */
double *sketch_shares(const struct graph *graph);

#endif
