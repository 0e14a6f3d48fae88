/* The `report` key: one file for each compilation, with what the plugin saw and did. */
#ifndef ODDS_PASSES_REPORT_H
#define ODDS_PASSES_REPORT_H

#include "passes/function.h"
#include "passes/hint_log.h"
#include "profile/json_text.h"

/* Adds a line, and takes the record over. */
void report_add(json_t *record);

/* A count or a rate, to four digits or to the whole number. */
json_t *report_number(double value);

/* Adds that the function in hand stays as the compiler has it. `why` is a phrase. */
void report_left_alone(const char *why);

/* Adds the function's predictions, with the counts of its graph if they were measured. */
void report_predictions(struct watched *function);

/* Adds a hint that a pass lost in the function in hand, and one that runs contradict. */
void report_lost_hint(struct position position, const struct followed *hint, enum ending ending,
                      const struct pass *pass, double rate);
void report_wrong_hint(struct position position, double hinted, double rare, double all);

/* Writes the file. Returns null, or a message for the caller to free. */
char *report_write(const struct unit *unit);

#endif
