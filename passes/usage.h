/* How often each function is called, and for what, by the whole call graph. */
#ifndef ODDS_PASSES_USAGE_H
#define ODDS_PASSES_USAGE_H

#include "predict/duties.h"

enum usage_basis {
    /* The call graph has not been solved yet, or lacks the function's body. */
    USAGE_UNKNOWN,
    /* For one call from outside to each function that can be called from there. */
    USAGE_UNIT,
    /* For one run of the program. */
    USAGE_PROGRAM,
    /* The function's own count: measured, or proved to be zero. */
    USAGE_COUNTED,
};

struct usage {
    enum usage_basis basis;
    enum duty duty;
    /* Before inlining and cloning: a clone has the figure of its original. */
    double calls;
};

/* Runs once in a compilation, or in a link, just before the compiler plans clones and inlining. */
void usage_propagate(void);

/* `function` is as in passes/host_calls.h. */
struct usage usage_of(const void *function);

#endif
