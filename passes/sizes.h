/* Which code is compiled for size, and why. */
#ifndef ODDS_PASSES_SIZES_H
#define ODDS_PASSES_SIZES_H

#include "passes/function.h"

void sizes_estimated(struct watched *function);
void sizes_after_pass(struct watched *function, int pass);
void sizes_finish(void);

#endif
