/* Counts that come from sampling. */
#ifndef ODDS_PASSES_SAMPLES_H
#define ODDS_PASSES_SAMPLES_H

#include "passes/function.h"

void samples_mend(struct watched *function, int pass);

#endif
