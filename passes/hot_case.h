/* Tests a switch's dominant case ahead of the switch, where that saves an indirect jump or a
   search. This is the only code that the plugin rewrites. */
#ifndef ODDS_PASSES_HOT_CASE_H
#define ODDS_PASSES_HOT_CASE_H

#include "passes/function.h"

/* Does so for the function's hinted or measured switches. Returns whether there were any. */
bool hot_case_hoist(struct watched *function);

#endif
