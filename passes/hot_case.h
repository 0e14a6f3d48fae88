/* Tests a switch's dominant case ahead of the switch, where that saves an indirect jump or a
   search. This is the only code that the plugin rewrites. */
#ifndef ODDS_PASSES_HOT_CASE_H
#define ODDS_PASSES_HOT_CASE_H

#include "passes/function.h"

/* Which case of the block's switch to test first, counted from 0, or NONE. It goes by the graph's
   probabilities, whether they are hinted or measured. */
int hot_case_choose(const struct graph *graph, const struct summary *summary, int block);

/* Does it for the function's hinted or measured switches. Returns whether there were any. */
bool hot_case_hoist(struct watched *function);

#endif
