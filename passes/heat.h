/* How often each line runs, and whether it is compiled for size, for the report. */
#ifndef ODDS_PASSES_HEAT_H
#define ODDS_PASSES_HEAT_H

#include "passes/function.h"

void heat_after_pass(struct watched *function, int pass);

/* The most that any function so far runs the line. */
double heat_of_line(struct position position);

#endif
