/* A function's landmarks, taken from its summary, with no counts yet. */
#ifndef ODDS_PREDICT_LANDMARKS_H
#define ODDS_PREDICT_LANDMARKS_H

#include "predict/summary.h"
#include "profile/trained.h"

/* `wanted` lists the statements' empty histograms, in the order of the blocks. Each copy of one has
   its place in that list for a `site`. Each loop gets an empty histogram of trips, with the loop
   for a `site`, at the first branch that can leave it. */
void landmarks_find(struct trained *function, const struct graph *graph,
                    const struct summary *summary, const struct histograms *wanted);

#endif
