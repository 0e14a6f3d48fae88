/* Prints a program's score on standard output, for people or for programs. */
#ifndef ODDS_TOOL_TRACE_PRINT_H
#define ODDS_TOOL_TRACE_PRINT_H

#include "tool/trace_figures.h"
#include "tool/trace_worst.h"

void trace_print_text(const struct trace_figures *figures, const scored_lines *worst);
void trace_print_json(const struct trace_figures *figures, const scored_lines *worst);

#endif
