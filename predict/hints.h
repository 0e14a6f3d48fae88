/* What users' hints say of each branch. A hint describes a whole condition as it was written, so it
   is spread over all the branches that decide that condition. */
#ifndef ODDS_PREDICT_HINTS_H
#define ODDS_PREDICT_HINTS_H

#include "predict/shape.h"

/* Of [[likely]], a hot label or a call to a hot function. */
#define LIKELY 0.9

/* One hint as a whole: how likely it is that its condition ends by one of the claimed edges. */
struct claim {
    /* The last of its branches. */
    int block;
    int first_outcome, outcome_count;
    double probability;
    /* Of its expectation, or 0 for a hint on a path. */
    uint64_t key;
    /* It stands in the source, and does not just follow from one that does. */
    bool written;
};

struct hints {
    ARRAY(struct claim) claims;
    ARRAY(struct outcome {
        int edge;
        bool claimed;
    })
    outcomes;
    /* This and the next are by edge, and negative where nothing is known. */
    double *probability;
    /* For a branch on a PHI: its probability once the constant inputs have been threaded past it.
     */
    double *residual;
};

void hints_start(struct hints *hints, const struct graph *graph);
void hints_free(struct hints *hints);

/* Adds what the function's statements say. Probabilities already there are kept, and spread. */
void hints_find(const struct shape *shape, struct hints *hints);

#endif
