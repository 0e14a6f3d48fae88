/* Counts that come from sampling, with -fauto-profile. */
#ifndef ODDS_PASSES_SAMPLES_H
#define ODDS_PASSES_SAMPLES_H

#include "passes/function.h"

/* Whether the pass brings samples. They are the evidence, so no repair may come before mending. */
bool samples_come_from(int pass);

/* After such a pass, makes the profile consistent, and does the repair that had to wait. */
void samples_mend(struct watched *function, int pass);

#endif
