/* Compiles for size the functions that the call graph shows to run only at start-up or on errors.
 */
#ifndef ODDS_PASSES_CALLS_H
#define ODDS_PASSES_CALLS_H

#include "passes/function.h"

void calls_after_inlining(struct watched *function);

#endif
