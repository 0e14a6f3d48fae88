/* A branch probability in GCC's fixed point, with its quality. Arithmetic saturates at 0 and 1,
   and anything computed from an unknown probability is unknown. */
#ifndef ODDS_PROFILE_PROBABILITY_H
#define ODDS_PROFILE_PROBABILITY_H

#include "profile/quality.h"

#include <stdbool.h>
#include <stdint.h>

#define PROBABILITY_ONE ((uint32_t)1 << 27)
#define PROBABILITY_UNKNOWN UINT32_MAX

/* GCC stores a quality even beside an unknown value, so the value alone marks one. */
struct probability {
    uint32_t value;
    enum quality quality;
};

static inline bool probability_known(struct probability p)
{
    return p.value != PROBABILITY_UNKNOWN;
}

/* Proved or measured to be zero, as opposed to a guess of zero. */
static inline bool probability_is_never(struct probability p)
{
    return p.value == 0 && p.quality == QUALITY_PRECISE;
}

/* An unknown probability gives 0. */
static inline double probability_to_double(struct probability p)
{
    return probability_known(p) ? (double)p.value / PROBABILITY_ONE : 0;
}

/* p / (1 - p), kept finite and positive. */
static inline double odds_of(double p)
{
    return (p > 1e-12 ? p : 1e-12) / (1 - p > 1e-12 ? 1 - p : 1e-12);
}

struct probability probability_unknown(void);
struct probability probability_from_double(double value, enum quality quality);
struct probability probability_add(struct probability a, struct probability b);
struct probability probability_subtract(struct probability a, struct probability b);
enum order probability_compare(struct probability a, struct probability b);

#endif
