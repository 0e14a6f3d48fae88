/* Hints across the two inliners, where lineage ends and only their sites are known. */
#ifndef ODDS_PASSES_INLINED_HINTS_H
#define ODDS_PASSES_INLINED_HINTS_H

#include "passes/function.h"

/* After early inlining. The first is cheap, and spares most functions a look at their graph. The
   second captures their hints, before the early passes fold them. */
bool inlined_hints_may_exist(void);
void inlined_hints_capture(struct watched *function);

/* Notes the hinted branches as they are now, for the functions that this one is inlined into. */
void inlined_hints_offer(const struct watched *function);

/* After the late inliner: follows the hints that it brought in. */
void inlined_hints_resume(struct watched *function, int pass);

#endif
