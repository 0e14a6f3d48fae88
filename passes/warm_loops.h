/* Guesses multiply. After enough checks, each of which may well fail, the loop that a function
   exists for looks so rare that GCC compiles it for size. Checks in a row seldom fail
   independently, so they are judged together here. */
#ifndef ODDS_PASSES_WARM_LOOPS_H
#define ODDS_PASSES_WARM_LOOPS_H

#include "profile/balance.h"

/* If only guesses make every loop of the function cold, leans the checks before the likeliest one
   towards it, just far enough. */
void warm_loops(struct balance *balance, bool runs_once);

#endif
