/* Size levels that a rules file or a client has set. */
#ifndef ODDS_PASSES_OVERRIDES_H
#define ODDS_PASSES_OVERRIDES_H

#include "passes/steer.h"

/* Returns null, or the reason why the compiler cannot be made to honour it. `by` names who asks.
   `just_inlined`: no pass has run since the inliner. */
const char *overrides_set(struct steering steering, enum size_scope scope, int index,
                          enum size_level level, const char *by, bool just_inlined);

/* The level in a function's mark, which reads like "max by app.rules:3". */
enum size_level overrides_level(const char *mark);

void overrides_estimated(struct watched *function);
void overrides_after_inlining(struct watched *function);

/* Call after each other pass, which may have undone the function's level. */
void overrides_hold(void);

#endif
