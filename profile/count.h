/* An execution count with its quality. Arithmetic saturates at 0 and COUNT_MAX, and anything
   computed from an unknown count is unknown, except that code which never runs stays at zero. */
#ifndef ODDS_PROFILE_COUNT_H
#define ODDS_PROFILE_COUNT_H

#include "profile/probability.h"

#define COUNT_MAX (((uint64_t)1 << 61) - 2)
#define COUNT_UNKNOWN UINT64_MAX

struct count {
    uint64_t value;
    enum quality quality;
};

static inline bool count_known(struct count c)
{
    return c.value != COUNT_UNKNOWN;
}

/* Proved or measured to be zero, as opposed to a guess of zero. */
static inline bool count_is_never(struct count c)
{
    return c.value == 0 && c.quality == QUALITY_PRECISE;
}

/* Stands for real executions, though a pass may have scaled it since. */
static inline bool count_is_executed(struct count c)
{
    return count_known(c) && c.value > 0 && c.quality >= QUALITY_GUESSED;
}

/* A guess that stands in for zero, in a function that training never ran. */
static inline bool count_is_unrun(struct count c)
{
    return count_known(c) && c.quality > QUALITY_LOCAL && c.quality <= QUALITY_UNRUN;
}

/* An unknown count gives 0. */
static inline double count_to_double(struct count c)
{
    return count_known(c) ? (double)(int64_t)c.value : 0;
}

struct count count_unknown(void);
struct count count_never(void);
struct count count_from_double(double value, enum quality quality);
struct count count_add(struct count a, struct count b);
struct count count_subtract(struct count a, struct count b);

/* The part of `c` that takes an edge of probability `p`. */
struct count count_apply(struct count c, struct probability p);

/* Unknown if either is, or if only one of the two can be compared across functions. */
enum order count_compare(struct count a, struct count b);

/* Whether two values lie over 1% of the larger and over 100 apart. */
static inline bool counts_differ(double a, double b)
{
    double gap = a > b ? a - b : b - a;
    return gap > 100 && gap > 0.01 * (a > b ? a : b);
}

#endif
