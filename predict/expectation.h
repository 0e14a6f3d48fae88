/* What __builtin_expect and its relatives say of one branch, taken alone. */
#ifndef ODDS_PREDICT_EXPECTATION_H
#define ODDS_PREDICT_EXPECTATION_H

#include "predict/shape.h"

struct expected_edge {
    /* NONE if nothing is expected. */
    int edge;
    double probability;
    /* Equal for the terms of one hinted condition. */
    uint64_t key;
    /* The branch tests the outcome of earlier terms of that condition. */
    bool is_inner;
};

struct expected_edge expected_edge(const struct shape *shape, int block);

#endif
