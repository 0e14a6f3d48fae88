/* Integer arithmetic on a summary: what a value or a branch comes to once one input is known. */
#ifndef ODDS_PREDICT_EVALUATE_H
#define ODDS_PREDICT_EVALUATE_H

#include "predict/summary.h"

/* A comparison, with a constant on the right if there is one. */
struct test {
    int left, right;
    enum relation relation;
};

static inline enum relation relation_opposite(enum relation relation)
{
    return (enum relation)(relation ^ 1);
}

/* The value behind conversions and expectations: a few of them, or up to `most`. */
int value_stripped(const struct summary *summary, int value);
int value_stripped_of(const struct summary *summary, int value, int most);

/* Whether two values are one, or equal integers, or loads that read alike. */
bool values_alike(const struct summary *summary, int a, int b);

/* The comparison that holds on a branch's true edge, seen through truth values and negations. */
struct test branch_test(const struct summary *summary, const struct statement *branch);

/* The one value that this is computed from by arithmetic with constants; perhaps itself. The search
   ends at an expectation if `stop_at_expect`. For a branch or a switch, pass its first operand. */
int value_root(const struct summary *summary, int value, bool stop_at_expect);

/* Computes `value`, given that `root` is `input`. False if that does not settle it. */
bool value_given(const struct summary *summary, int value, int root, int64_t input,
                 int64_t *result);

/* The edge that a block's branch or switch takes, given that `root` is `input`, or NONE. */
int edge_given(const struct graph *graph, const struct summary *summary, int block, int root,
               int64_t input);

/* The root of what a block's branch or switch compares with constants, or NO_VALUE. */
int decision_root(const struct summary *summary, int block, bool stop_at_expect);

#endif
