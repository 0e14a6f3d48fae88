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
    /* One bin each: the sum of the sizes, and the lowest bit set in any of the addresses. */
    HISTOGRAM_SIZE_SUM,
    HISTOGRAM_ALIGNMENT,
    HISTOGRAM_KINDS
};

enum { HISTOGRAM_BINS = 8 };

struct histogram {
    enum histogram_kind kind;
    /* The compiler's number for the block, and which of its sites of this kind it is, from 0. */
    int block, site;
    /* All executions, in a bin or not. */
    int64_t total;
    int bin_count;
    /* The most frequent first. */
    struct bin {
        int64_t value, count;
        /* Of a target, if it is known. */
        const char *symbol;
    } bins[HISTOGRAM_BINS];
};

struct histograms {
    ARRAY(struct histogram) all;
};

#endif
