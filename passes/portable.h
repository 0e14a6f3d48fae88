/* The `profile` key: finds each function in a portable profile, and gives it its counts. */
#ifndef ODDS_PASSES_PORTABLE_H
#define ODDS_PASSES_PORTABLE_H

#include "passes/function.h"

/* Whether measured counts in this compilation come from a portable profile. */
bool portable_is_in_use(void);

#endif
