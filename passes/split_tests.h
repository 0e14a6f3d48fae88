/* GIMPLE may test `a & b` at once, where RTL jumps twice. GCC gives each jump half of the
   executions that fail, so the first is never more than an even bet. In real runs the first term
   mostly decides. */
#ifndef ODDS_PASSES_SPLIT_TESTS_H
#define ODDS_PASSES_SPLIT_TESTS_H

#include "passes/repair.h"

enum { SPLIT_TEST_MAX_TERMS = 8 };

struct split_test {
    int terms;
    /* By term: the edge to the next term, and the edge to the outcome that all terms share. */
    int on[SPLIT_TEST_MAX_TERMS], out[SPLIT_TEST_MAX_TERMS];
};

/* If `block` holds the first of such jumps, shares the outcome among them anew and returns them.
   Otherwise the result has no terms. */
struct split_test split_test_lean(struct balance *balance, const struct lineage *lineage,
                                  int block);

#endif
