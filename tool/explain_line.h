/* Prints what is known of a source line, other than its branches. */
#ifndef ODDS_TOOL_EXPLAIN_LINE_H
#define ODDS_TOOL_EXPLAIN_LINE_H

#include "tool/overview.h"

/* `notes` are from `line_notes_load`. Prints nothing, and returns false, if nothing is known and
   the line has no branch either. */
bool explain_line(const struct overview *overview, const json_t *notes, int file, int line,
                  bool has_branch);

#endif
