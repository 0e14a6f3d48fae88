/* A hinted test of a PHI is really a hint on the branches that choose the PHI's input. */
#ifndef ODDS_PREDICT_HINTS_MERGES_H
#define ODDS_PREDICT_HINTS_MERGES_H

#include "predict/decision.h"

/* Spreads the hint on a block's two-way branch. `rank` gives each block's place in reverse
   postorder. */
void merges_spread_hint(struct decision *decision, const int *rank, int block, struct hints *hints);

#endif
