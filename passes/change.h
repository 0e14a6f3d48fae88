/* One change to a profile that someone has asked for: it is stored whole, or not at all. The steps
   come in this order. Those that return text give null, or the reason why it cannot be made. */
#ifndef ODDS_PASSES_CHANGE_H
#define ODDS_PASSES_CHANGE_H

#include "passes/function.h"
#include "passes/host_sizes.h"
#include "profile/balance.h"

struct change {
    struct graph *graph;
    struct balance balance;
    /* By block. */
    bool *moved;
};

/* What the compiler should answer afterwards, if anything. */
struct goal {
    enum size_scope scope;
    int index;
    enum size_level level;
};

/* Keeps the compiler's profile, to compare with and to go back to. */
void change_remember(void);

/* Makes a block that never runs, and all such that follow it, into ones that run no times. */
const char *change_thaw(struct graph *graph, int start);

void change_start(struct change *change, struct graph *graph);

/* The other arms keep their proportions. */
void change_set_share(struct change *change, int edge, double share);

/* Stores the change unless there is an obstacle, and reads the graph anew either way. */
const char *change_finish(struct watched *function, struct change *change, const struct goal *goal,
                          const char *obstacle);

#endif
