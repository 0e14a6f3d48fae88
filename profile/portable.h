/* Portable profiles as text; docs/portable-profiles.md describes the format. Records are sorted, so
   a reader finds one by bisection and reads nothing else. Functions that return `char *` give null,
   or a message with file and line for the caller to free. */
#ifndef ODDS_PROFILE_PORTABLE_H
#define ODDS_PROFILE_PORTABLE_H

#include "profile/trained.h"

#include <stdio.h>

#define PORTABLE_FORMAT "odds-profile"
enum { PORTABLE_VERSION = 1 };

/* Exact in a double, and GCC can still multiply it by a cost. */
#define PORTABLE_LARGEST_COUNT 1e15
enum { PORTABLE_LONGEST_LINE = 1 << 16, PORTABLE_MOST_BINS = 1000 };
/* Leaves room for the rest of any line. */
enum { PORTABLE_LONGEST_SYMBOL = PORTABLE_LONGEST_LINE / 2 };

/* In the file's order. The last two make an index, by which renamed functions are found. */
enum record_kind { RECORD_FUNCTION, RECORD_LIKE, RECORD_UNIT, RECORD_KINDS };

/* The first line of a record: "function SYMBOL UNIT", "like HASH SYMBOL UNIT" or
   "unit UNIT SYMBOL". */
struct record_key {
    enum record_kind kind;
    /* Those that it lacks are "". */
    const char *words[3];
};

struct program_summary {
    double runs;
    /* The greatest count, from which GCC takes its threshold for hot code. */
    double largest;
    bool sampled;
};

struct portable {
    const char *path;
    const char *bytes;
    /* The records lie from `start` up to `end`. */
    size_t size, start, end;
    struct program_summary summary;
    /* The line in hand, split into words. */
    char line[PORTABLE_LONGEST_LINE + 1];
};

extern const char *const record_words[RECORD_KINDS];
extern const char *const landmark_words[LANDMARK_KINDS];
extern const char *const histogram_words[HISTOGRAM_KINDS];

/* Checks the head and the tail. */
char *portable_open(struct portable *profile, const char *path);
void portable_close(struct portable *profile);

/* Stands for records that are in memory, without head or tail. */
void portable_wrap(struct portable *profile, const char *name, const char *records);

int record_key_compare(const struct record_key *a, const struct record_key *b);

/* Sets `*at` to the first record that is not before `key`, or to the end. */
char *portable_seek(struct portable *profile, const struct record_key *key, size_t *at);

/* Reads the record at `*at`, which is before the end, and moves on to the next. The key is good
   until the next call. `function` may be null; otherwise a function's record fills it, and the
   caller frees it even after an error. */
char *portable_read(struct portable *profile, size_t *at, struct record_key *key,
                    struct trained *function);

/* A message about the line at an offset. */
char *portable_problem(const struct portable *profile, size_t at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Text as one word of the format, for the caller to free. */
char *portable_word(const char *text);

/* Turns a word back into its text, in place, and returns it. */
char *portable_unescape(char *word);

/* A function's likeness as a word, for the caller to free. */
char *portable_likeness(const struct trained *function);

void portable_write_function(FILE *out, const struct trained *function);

/* The functions must be sorted. */
void portable_write(FILE *out, const struct program_summary *summary,
                    const struct trained *functions, int count);

#endif
