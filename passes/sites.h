/* Which branches rest on more than a guess, and on which heuristic. A site is a source position
   together with a probability. It survives inlining, cloning and link-time streaming, which lineage
   cannot see through, and lapses when a pass gives the branch another probability. */
#ifndef ODDS_PASSES_SITES_H
#define ODDS_PASSES_SITES_H

#include "predict/heuristics.h"

/* Notes that a heuristic gave this block's branch the probabilities that it has now. */
void sites_add(const struct graph *graph, int block, enum heuristic_number heuristic);

/* That heuristic, or NONE. */
int sites_find(const struct graph *graph, int block);

/* The same for a branch from before the last pass, of which the compiler's block `number` is a
 * copy. */
int sites_find_copied(const struct graph *before, int original, int number);

/* Whether any site in the unit is a hint's, and whether this block's is. */
bool sites_have_hints(void);
bool sites_is_hint(const struct graph *graph, int block);

/* Attaches the sites added since the last call to the function's body. */
void sites_carry(void);

/* Learns the sites that came with the function's body, and with those inlined into it. */
void sites_collect(void);

#endif
