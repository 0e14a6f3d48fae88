/* Hints through the pipeline: taken up, judged after each pass, and restored. Each call expects the
   function's graph and trail to be up to date. */
#ifndef ODDS_PASSES_HOLD_H
#define ODDS_PASSES_HOLD_H

#include "passes/function.h"
#include "predict/hints.h"

/* Whether hints are followed at all. */
bool hold_follows(void);

/* Follows the claims that are not followed yet. */
void hold_claims(struct watched *function, const struct hints *hints);

/* Follows the hinted branches that came without a lineage, as far as their sites show them. */
void hold_sites(struct watched *function);

/* Ends, without a word, the hints on the blocks that are marked. */
void hold_release(struct watched *function, const bool *blocks);

/* Judges each hint after a pass, restores what it can and logs the rest. */
void hold_after_pass(struct watched *function, int pass_number);

#endif
