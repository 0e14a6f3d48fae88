/* Users' paths and names on a terminal, where a control character would be obeyed. */
#ifndef ODDS_TOOL_TERMINAL_H
#define ODDS_TOOL_TERMINAL_H

#include <stdio.h>

/* Spells control characters as \xNN. */
void terminal_put(const char *text, FILE *out);

/* Prints and frees a message, if there is one. Gives the exit status that goes with it. */
int terminal_complain(char *message);

#endif
