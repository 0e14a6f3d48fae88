/* The words of a rules file, and complaints about them. */
#ifndef ODDS_PREDICT_RULES_SCAN_H
#define ODDS_PREDICT_RULES_SCAN_H

#include <stdbool.h>
#include <stddef.h>

enum { RULES_MAX_TOKEN = 1000 };

enum token_kind {
    TOKEN_END_OF_FILE,
    /* Not where a condition goes on in the next line. */
    TOKEN_END_OF_LINE,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_PERCENTAGE,
    TOKEN_QUOTED,
    TOKEN_SIGN,
};

/* Only the first problem is kept, and from then on every token is the end of the file. */
struct scanner {
    const char *path, *cursor;
    int cursor_line, open_parentheses;
    char *problem;

    enum token_kind kind;
    int line;
    /* A word is in lower case, and quoted text has lost its quotes. */
    char text[RULES_MAX_TOKEN + 1];
    double number;
};

/* `text` ends in a zero byte, which `size` leaves out. */
void scan_start(struct scanner *scanner, const char *path, const char *text, size_t size);
void scan_next(struct scanner *scanner);

/* Whether the token is this word or sign. `scan_accept` then moves past it. */
bool scan_is(const struct scanner *scanner, const char *text);
bool scan_accept(struct scanner *scanner, const char *text);

void scan_fail(struct scanner *scanner, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void scan_fail_expecting(struct scanner *scanner, const char *expected);

/* The valid name that is most like the token, among those offered. Starts as all zeroes. */
struct nearest {
    const char *name;
    int distance;
};

void scan_offer(const struct scanner *scanner, struct nearest *nearest, const char *name);

/* `names` ends in null. */
void scan_offer_all(const struct scanner *scanner, struct nearest *nearest,
                    const char *const *names);

/* `expected` reads as in "a fact". */
void scan_fail_unknown(struct scanner *scanner, const char *expected, struct nearest nearest);

#endif
