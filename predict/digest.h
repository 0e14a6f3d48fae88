/* What is remembered of a function for predicting its callers, which GCC reaches later. */
#ifndef ODDS_PREDICT_DIGEST_H
#define ODDS_PREDICT_DIGEST_H

#include "predict/summary.h"

enum { DIGEST_CONSTANTS = 4 };

struct digest {
    int size, constants_returned, variables_returned;
    /* The first few constants that it returns, and on what share of calls by GCC's guess. */
    struct {
        int value, percent;
    } constants[DIGEST_CONSTANTS];
};

void digest_remember(const struct graph *graph, const struct summary *summary);

/* All zeroes for a function that was not seen. */
struct digest digest_of(const struct callee *callee);

#endif
