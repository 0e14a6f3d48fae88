/* The part of the host table that takes measured counts from the compiler, or hands it some. */
#ifndef ODDS_PASSES_HOST_FEEDBACK_H
#define ODDS_PASSES_HOST_FEEDBACK_H

#include "passes/host.h"

struct provenance {
    /* The path of the source file that it was compiled from. */
    const char *unit;
    bool is_shared, is_public;
    int first_run;
    /* The sum of the measured counts of other functions' calls to it. */
    double calls;
};

/* The number by which indirect calls' histograms know a symbol. */
struct target_name {
    int id;
    const char *symbol;
};

struct target_names {
    ARRAY(struct target_name) all;
};

/* An indirect call, with its most frequent target. */
struct indirect_call {
    /* The compiler's own, good until the next pass. */
    void *edge, *target;
    /* Executions that went to the target, and all of them. */
    int64_t hits, total;
    int arguments, parameters;
    /* Whether it tests for some target already, and whether its function's options let it. */
    bool is_guessed, guesses_are_allowed;
    bool target_is_interposable, target_is_discardable;
};

struct host_feedback {
    struct provenance (*provenance)(void);
    /* Adds the function's own, and those of the thunks that lead to it. */
    void (*list_names)(struct target_names *names);
    bool (*defines)(const char *symbol);
    /* Whether code that training did not reach may run all the same. */
    bool (*trains_partially)(void);

    /* Adds an empty histogram for each that the compiler would measure. */
    void (*list_histograms)(struct histograms *histograms);
    /* Keeps what the coming pass reads, for `fill_histograms` to put in a list from before it. */
    void (*capture_histograms)(void);
    void (*fill_histograms)(struct histograms *listed);
    /* Takes that list, filled in, for the coming pass to use. */
    void (*write_histograms)(const struct histograms *listed);

    /* At the link, takes the same. Leaves out the calls whose target the program does not define.
     */
    void (*list_indirect_calls)(const struct histograms *listed,
                                void (*receive)(const struct indirect_call *));
    /* These two need no function. The second makes the call test for its target. */
    bool (*is_hot_call)(const struct indirect_call *call);
    void (*promote)(const struct indirect_call *call);

    /* Says whether the counts that were just stored are measured ones. */
    void (*adopt)(bool is_measured, int first_run);
    /* Turns on the optimisations that -fprofile-use would, for this function. */
    void (*optimize_by_counts)(void);
    /* Keeps a loop from being vectorised or unrolled, unless the source asks for that. */
    void (*keep_rolled)(int loop);
};

#endif
