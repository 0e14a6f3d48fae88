/* How often each line runs, for the report. */
#ifndef ODDS_PASSES_HEAT_H
#define ODDS_PASSES_HEAT_H

#include "passes/function.h"

void heat_after_pass(struct watched *function, int pass);
void heat_function_ends(struct watched *function);

#endif
