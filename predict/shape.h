/* The control structure that hints and facts are read from. */
#ifndef ODDS_PREDICT_SHAPE_H
#define ODDS_PREDICT_SHAPE_H

#include "predict/summary.h"
#include "profile/dominance.h"

struct shape {
    const struct graph *graph;
    const struct summary *summary;
    /* Post-dominators ignore exceptions and doomed arms, so that a failing check does not hide
       where two arms meet again. */
    struct dominance before, after;
    /* By edge: ordinary execution can take it. */
    bool *is_arm;
    /* By block: every path from it ends in a call that does not return. */
    bool *doomed;
};

void shape_find(struct shape *shape, const struct graph *graph, const struct summary *summary);
void shape_free(struct shape *shape);

int shape_arm_count(const struct shape *shape, int block);

/* The block's i-th arm, or NONE. */
int shape_arm(const struct shape *shape, int block, int i);

/* Marks, in addition, each block all of whose arms lead to marked ones, unless `barred`. */
void shape_mark_inevitable(const struct shape *shape, bool *marked, const bool *barred);

/* The last edge of the chain that starts with `e` and runs through blocks that do nothing. */
int shape_skip_empty(const struct shape *shape, int e);

/* The first block after `e` that does something. */
static inline int shape_landing(const struct shape *shape, int e)
{
    return edge_target(shape->graph, shape_skip_empty(shape, e));
}

static inline bool shape_is_header(const struct shape *shape, int block)
{
    int loop = shape->graph->blocks.items[block].loop;
    return loop != NONE && shape->graph->loops.items[loop].header == block;
}

/* What a PHI takes from one of its block's incoming edges. */
int shape_phi_input(const struct shape *shape, const struct statement *phi, int e);

#endif
