/* Fits the constants of the heuristics that guess. */
#ifndef ODDS_TOOL_TUNE_H
#define ODDS_TOOL_TUNE_H

#include "predict/predictor.h"
#include "tool/recordings.h"

/* Whether the rule is on, guesses, and has a constant. */
bool tune_applies(const struct rule *rule);

/* Changes the constants to suit the programs that `chosen` marks. `heeded` gets, by rule,
   the number of branches that the constant rests on. */
void tune_constants(struct predictor *predictor, const struct recordings *recordings,
                    const bool *chosen, int *heeded);

#endif
