/* The values that one statement met in a run. */
#ifndef ODDS_PROFILE_HISTOGRAM_H
#define ODDS_PROFILE_HISTOGRAM_H

#include "profile/memory.h"

#include <stdint.h>

enum histogram_kind {
    /* Values are the compiler's numbers for functions. */
    HISTOGRAM_TARGETS,
    HISTOGRAM_DIVISORS,
    /* Value 1 counts the divisors that were powers of two. */
    HISTOGRAM_POWERS_OF_TWO,
    /* Small quotients of a modulo. */
    HISTOGRAM_QUOTIENTS,
    /* Of a string operation. */
    HISTOGRAM_SIZES,
    /* One bin each: the mean size, and the largest power of two that divides every address. */
    HISTOGRAM_MEAN_SIZE,
    HISTOGRAM_ALIGNMENT,
    /* Of a loop, for each time it was entered. */
    HISTOGRAM_TRIPS,
    HISTOGRAM_KINDS
};

/* How many values of a statement are taken from the compiler. */
enum { HISTOGRAM_BINS = 8 };

struct bin {
    int64_t value, count;
    /* Of a target, or null. */
    char *symbol;
};

struct histogram {
    enum histogram_kind kind;
    /* The compiler's number for the block, a number for the statement, and the summary's for the
       value that is watched. */
    int block, site, value;
    /* All executions, in a bin or not. */
    int64_t total;
    int bin_count;
    /* The most frequent first. */
    struct bin *bins;
};

struct histograms {
    ARRAY(struct histogram) all;
};

/* Adds to the bin of the symbol or, if that is null, of the value. The total stays as it is. */
void histogram_add(struct histogram *histogram, int64_t value, const char *symbol, int64_t count);

/* Adds all of another histogram of the same kind, times a factor. */
void histogram_merge(struct histogram *histogram, const struct histogram *other, double factor);

void histogram_clear(struct histogram *histogram);

/* Leaves an empty list. */
void histograms_free(struct histograms *histograms);

#endif
