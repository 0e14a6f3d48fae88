/* Dominator and post-dominator trees. */
#ifndef ODDS_PROFILE_DOMINANCE_H
#define ODDS_PROFILE_DOMINANCE_H

#include "profile/graph.h"

/* All by block. A block outside the tree has no parent and a size of 0. */
struct dominance {
    int *parent;
    /* A block's subtree takes up `size` places from its own `place` on. */
    int *place, *size;
    /* The blocks of the tree, parents first. */
    int *order;
    int count;
};

void dominance_forward(struct dominance *tree, const struct graph *graph);

/* Post-dominators over the edges that `usable` marks. A block without such an edge, and one block
   of each loop that has no way out, counts as leading to the exit. */
void dominance_backward(struct dominance *tree, const struct graph *graph, const bool *usable);

void dominance_free(struct dominance *tree);

static inline bool dominates(const struct dominance *tree, int above, int below)
{
    return tree->size[below] &&
           (unsigned)(tree->place[below] - tree->place[above]) < (unsigned)tree->size[above];
}

#endif
