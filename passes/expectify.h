/* The `expectify` key: plants hints on a seeded choice of branches, to see which passes lose them.
 */
#ifndef ODDS_PASSES_EXPECTIFY_H
#define ODDS_PASSES_EXPECTIFY_H

#include "passes/function.h"
#include "passes/hint_log.h"

/* Makes one arm of each chosen branch very unlikely, and follows it. Call once it is estimated. */
void expectify_plant(struct watched *function);

/* Whether a hint that was found by its site is a copy of a planted one. Marks and counts it if so.
 */
bool expectify_recognize(struct followed *hint);

/* Whether a planted hint with this rate is inverted or skewed. */
bool expectify_fails(double rate);

void expectify_count(enum ending ending);

/* Takes over the text, to print it at the end. */
void expectify_fail(struct position position, char *text);

/* Prints the failures and the totals on stderr. */
void expectify_print(const char *unit);

#endif
