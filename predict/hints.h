/* What users' hints say of each branch. A hint describes a whole condition as it was written, so it
   is spread over all the branches that decide that condition. */
#ifndef ODDS_PREDICT_HINTS_H
#define ODDS_PREDICT_HINTS_H

#include "predict/shape.h"

/* Of [[likely]], a hot label or a call to a hot function. */
#define LIKELY 0.9

/* Both by edge, and negative where nothing is known. */
struct hints {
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
