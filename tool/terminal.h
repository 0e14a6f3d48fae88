/* Users' paths and names on a terminal, where a control character would be obeyed. */
#ifndef ODDS_TOOL_TERMINAL_H
#define ODDS_TOOL_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* Spells control characters as \xNN. */
void terminal_put(const char *text, FILE *out);

/* Of standard output. If that is no terminal, the size is a nominal one. */
struct screen {
    int rows, columns;
    bool is_terminal;
};

struct screen terminal_screen(void);

/* Prints a line, which on a terminal is broken between words and goes on at `indent`. Gives the
   rows that it takes. With null for `out` it only counts them. */
int terminal_put_line(const char *text, const struct screen *screen, int indent, bool is_bold,
                      FILE *out);

/* Shows on stderr how far a long job is, if that is a terminal, and wipes it at the end. */
void terminal_progress(const char *job, int done, int total);

/* Prints and frees a message, if there is one. Gives the exit status that goes with it. */
int terminal_complain(char *message);

#endif
