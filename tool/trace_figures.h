/* How well predictions matched a run. docs/scoring-binaries.md defines each figure. */
#ifndef ODDS_TOOL_TRACE_FIGURES_H
#define ODDS_TOOL_TRACE_FIGURES_H

#include "tool/trace_join.h"

struct trace_figures {
    double direction, error, hit, perfect;
    double overlap; /* NaN if no jump that ran has a frequency */
    uint64_t executions, taken;
    uint64_t unpredicted_executions, unmapped_executions;
    int jumps, executed_jumps;
};

/* At least one jump must have run. */
struct trace_figures trace_figures(const struct traced_jumps *jumps);

/* These three are for a jump that ran. */
double jump_predicted_rate(const struct traced_jump *jump);
double jump_true_rate(const struct traced_jump *jump);
double jump_weighted_error(const struct traced_jump *jump);

#endif
