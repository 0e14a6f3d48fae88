/* The report's lines on what a function's calls do to memory. */
#ifndef ODDS_PASSES_CALL_EFFECTS_H
#define ODDS_PASSES_CALL_EFFECTS_H

#include "profile/graph.h"

void call_effects_after_pass(const struct graph *graph, int pass);

#endif
