/* A build's overview for a terminal. */
#ifndef ODDS_TOOL_REPORT_TEXT_H
#define ODDS_TOOL_REPORT_TEXT_H

#include "tool/overview.h"

/* Prints `top` rows of each table or, with NONE, as many as fit on the screen. `other` may be null.
 */
void report_print_text(const struct overview *overview, const struct overview *other, int top);

/* Such as "lex.c:40 in next: the message", for the caller to free. */
char *finding_line(const struct overview *overview, const struct finding *finding);

#endif
