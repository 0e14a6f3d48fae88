/* Decides whether a trace is of this very program. Callgrind records paths but no checksum, so
   the evidence is the traced file, its age, and whether the traced jumps exist in the code. */
#ifndef ODDS_TOOL_TRACE_IDENTITY_H
#define ODDS_TOOL_TRACE_IDENTITY_H

#include "tool/callgrind.h"
#include "tool/program.h"

#include <time.h>

/* Finds the program among the trace's objects. Gives NULL, or the allocated reason to refuse. */
char *trace_identify(const struct trace *trace, struct timespec written,
                     const struct program *program, const struct traced_object **found);

#endif
