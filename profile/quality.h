/* How far a probability or a count can be trusted. Later values are stronger, and a result is
   never stronger than the weakest number that went into it. */
#ifndef ODDS_PROFILE_QUALITY_H
#define ODDS_PROFILE_QUALITY_H

enum quality {
    QUALITY_UNINITIALIZED,
    /* A guess that can be compared only within its function. */
    QUALITY_LOCAL,
    /* The same, in a function that training never ran, by how that is known. */
    QUALITY_UNRUN_SAMPLED,
    QUALITY_UNRUN_ADJUSTED,
    QUALITY_UNRUN,
    /* From here on, counts can be compared across functions. */
    QUALITY_GUESSED,
    QUALITY_SAMPLED,
    QUALITY_ADJUSTED,
    QUALITY_PRECISE,
};

/* The answer of a comparison. */
enum order { ORDER_LESS, ORDER_EQUAL, ORDER_GREATER, ORDER_UNKNOWN };

static inline enum quality quality_weaker(enum quality a, enum quality b)
{
    return a < b ? a : b;
}

#endif
