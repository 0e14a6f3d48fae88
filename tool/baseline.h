/* Tells new problems from those that a build had before. */
#ifndef ODDS_TOOL_BASELINE_H
#define ODDS_TOOL_BASELINE_H

#include "tool/overview.h"

/* Marks the findings that an earlier overview in JSON has too. Returns null, or a message for the
   caller to free. */
char *baseline_apply(struct overview *overview, const char *path);

#endif
