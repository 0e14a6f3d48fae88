/* The lines and words of a portable profile, for the code that reads one. */
#ifndef ODDS_PROFILE_PORTABLE_CURSOR_H
#define ODDS_PROFILE_PORTABLE_CURSOR_H

#include "profile/portable.h"

/* These look at the bytes in place, from the start of a line. */
size_t portable_line_after(const struct portable *profile, size_t at);
bool portable_says_nothing(const struct portable *profile, size_t at);
/* The kind of record that the line starts, or NONE. */
int portable_record_at(const struct portable *profile, size_t at);
/* The first line from there on that starts a record, or the first at or past `end`. */
size_t portable_next_record(const struct portable *profile, size_t at, size_t end);

/* A line that is being taken apart. After a problem, every step does nothing. */
struct cursor {
    struct portable *profile;
    /* Where this line starts, and the next. */
    size_t at, next;
    char *rest, *problem;
};

/* Only the first problem is kept. */
void cursor_fail(struct cursor *cursor, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void cursor_line(struct cursor *cursor, size_t at);
/* Takes the next line that says something, unless it starts a record. */
bool cursor_inner_line(struct cursor *cursor);

/* `what` names the expected word in messages. */
char *cursor_word(struct cursor *cursor, const char *what);
double cursor_count(struct cursor *cursor);
/* Fails unless the line is used up. */
void cursor_end(struct cursor *cursor);

int64_t cursor_as_integer(struct cursor *cursor, const char *word, int base, const char *what);
double cursor_as_count(struct cursor *cursor, const char *word);

#endif
