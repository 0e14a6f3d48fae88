/* Turns the record that was found for a function into counts and probabilities for all of it. */
#ifndef ODDS_PASSES_PORTABLE_COUNTS_H
#define ODDS_PASSES_PORTABLE_COUNTS_H

#include "passes/lookup.h"
#include "profile/graph.h"

/* `now` holds the graph's landmarks, and the record is of a function that ran. With
   `keeps_right_ones`, a graph that has those counts already stays. Returns whether it changed. */
bool portable_counts_give(struct graph *graph, const struct trained *now, const struct found *found,
                          bool is_sampled, bool keeps_right_ones);

#endif
