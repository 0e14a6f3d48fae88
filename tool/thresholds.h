/* Decides whether a build passes. */
#ifndef ODDS_TOOL_THRESHOLDS_H
#define ODDS_TOOL_THRESHOLDS_H

#include "tool/overview.h"

struct thresholds {
    ARRAY(struct limit {
        /* NONE stands for all problems. */
        int kind;
        long most;
    })
    limits;
    /* Lighter findings are not counted. */
    double least_weight;
    /* In percent of branches; 0 for any. */
    double least_match;
};

/* Says on stderr what is exceeded. Given a baseline and no limit, any new problem is too many. */
bool thresholds_hold(const struct thresholds *thresholds, const struct overview *overview);

#endif
