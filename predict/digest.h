/* What is remembered of a function for predicting its callers, which GCC reaches later. */
#ifndef ODDS_PREDICT_DIGEST_H
#define ODDS_PREDICT_DIGEST_H

#include "predict/summary.h"

struct digest {
    int size, constants_returned, variables_returned;
};

void digest_remember(const struct summary *summary);

/* All zeroes for a function that was not seen. */
struct digest digest_of(const struct callee *callee);

#endif
