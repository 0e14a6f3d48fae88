/* Partial training: a loop that training never reached may be another run's hot spot. */
#ifndef ODDS_PASSES_UNREACHED_H
#define ODDS_PASSES_UNREACHED_H

#include "passes/function.h"

/* Lets a trickle into the unreached loops of a measured function, and spreads it as predicted.
   Measured counts stay as they are. Returns whether there were any. */
bool unreached_open(struct graph *graph);

/* Turns counts that say "never called" into a guess. */
void unreached_guess(struct graph *graph);

/* Call when inlining is over. Returns whether the function has a loop that only a trickle reaches,
   so that the program's threshold for hot code must not be applied to it. */
bool unreached_settle(struct watched *function);

#endif
