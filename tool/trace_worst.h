/* Ranks source lines by the error of their jumps. */
#ifndef ODDS_TOOL_TRACE_WORST_H
#define ODDS_TOOL_TRACE_WORST_H

#include "tool/program.h"
#include "tool/trace_join.h"

/* The jumps of one line may test opposite conditions, so their rates are not averaged: the
   worst jump speaks for the line. A jump with no known line is a line of its own. */
struct scored_line {
    struct source_place place;
    const struct traced_jump *worst_jump;
    int jumps;
    uint64_t executions;
    double weighted_error;
};

typedef ARRAY(struct scored_line) scored_lines;

/* Up to `limit` lines, the worst first. The caller frees the items. */
scored_lines trace_worst_lines(const struct traced_jumps *jumps, const struct program *program,
                               int limit);

#endif
