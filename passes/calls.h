/* What is known across functions. */
#ifndef ODDS_PASSES_CALLS_H
#define ODDS_PASSES_CALLS_H

#include "passes/function.h"

void calls_estimated(struct watched *function);
void calls_after_pass(struct watched *function, int pass);

#endif
