/* Where a function's hints are now. A hint is followed by its outcomes and not by its branch: each
   edge that stands for an outcome holds a witness. That still works once the branch has been
   copied, folded, threaded past, combined with another or taken apart. */
#ifndef ODDS_PASSES_TRAIL_H
#define ODDS_PASSES_TRAIL_H

#include "profile/lineage.h"

struct witness {
    int edge, hint;
    /* For each time that the edge is taken: how often the condition was decided, and how often it
       had its rare outcome. */
    float all, rare;
    /* The edge is an arm of the hinted branch, or of what a pass made of it. Otherwise the compiler
       has proved the outcome on this path. */
    bool own;
};

struct followed {
    /* The compiler's handle on its place in the source. */
    uint64_t location;
    /* The probability of the rare outcome as hinted, and as near to that as it can be held. */
    double hinted, held;
    /* By the user in so many words, or by expectify. Otherwise it follows from another hint. */
    bool written, planted;
    bool had_branch, ended;
};

struct trail {
    ARRAY(struct followed) hints;
    ARRAY(struct witness) witnesses;
};

/* What a hint's witnesses add up to. */
struct hint_sum {
    double all, rare, own_all, own_rare;
    /* Whether any edges tell the outcomes apart, and whether its own do. */
    bool is_open, has_branch;
};

/* Takes witnesses from the arms that follow, until the next hint is added. `probability` is that of
   the expected outcome. */
struct followed *trail_add(struct trail *trail, uint64_t location, double probability);
void trail_add_arm(struct trail *trail, int edge, bool expected);

/* One tally for each hint, for the caller to free. `flow` is by edge, or null for the counts. */
struct hint_sum *trail_tally(const struct trail *trail, const struct graph *graph,
                             const double *flow);

static inline double tally_rate(const struct hint_sum *tally)
{
    return tally->all > 0 ? tally->rare / tally->all : 0;
}

/* By block: whether a hint's own witness is on one of its arms. The caller frees it. */
bool *trail_find_branches(const struct trail *trail, const struct graph *graph);

/* Drops the witnesses of hints that have ended. */
void trail_prune(struct trail *trail);
void trail_free(struct trail *trail);

/* Moves the witnesses from the graph before a pass to the one after it. */
void trail_move(struct trail *trail, const struct graph *before, const struct graph *after,
                const struct lineage *lineage, unsigned habits);

#endif
