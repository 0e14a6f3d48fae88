/* Copying a loop's test in front of it gives the guard the loop's own chance of ending, as if trips
   were drawn like coin tosses. Real loops vary far less: one that averages three trips is hardly
   ever skipped. */
#ifndef ODDS_PASSES_LOOP_GUARDS_H
#define ODDS_PASSES_LOOP_GUARDS_H

#include "passes/repair.h"

/* If `block` is such a guard, copied from the two-way branch of `original`, gives it better shares
   and returns true. Fitting the loop's own test then keeps the total of its trips. */
bool loop_guard_lean(struct balance *balance, const struct graph *before, int block, int original);

#endif
