/* odds score --trace: a linked program's probabilities against a recorded run. */
#ifndef ODDS_TOOL_TRACE_SCORE_H
#define ODDS_TOOL_TRACE_SCORE_H

#include <stdbool.h>

/* Prints the score and gives NULL, or prints nothing and gives an allocated complaint. */
char *score_trace(const char *trace_path, const char *program_path, int worst_lines, bool json);

#endif
