/* The `report` key: one file for each compilation, with what the plugin saw and did. */
#ifndef ODDS_PASSES_REPORT_H
#define ODDS_PASSES_REPORT_H

#include "passes/function.h"

/* Adds the function's predictions, with the counts of its graph if they were measured. */
void report_predictions(struct watched *function);

/* Writes the file. Returns null, or a message for the caller to free. */
char *report_write(const struct unit *unit);

#endif
