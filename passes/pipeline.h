/* The compiler's passes, what is known of each, and what each has been blamed for. */
#ifndef ODDS_PASSES_PIPELINE_H
#define ODDS_PASSES_PIPELINE_H

#include "passes/host.h"
#include "passes/verify.h"

enum role {
    /* Moves and copies code, which in all still runs as often as it did. */
    ROLE_MOVES,
    /* Changes how often a loop's body runs, or learns how often it does. */
    ROLE_RESHAPES_LOOPS,
    /* Moves code too, and from then on costs are those of RTL. */
    ROLE_EXPANDS,
    /* Moves code too: a loop's test, to guard it. */
    ROLE_COPIES_HEADERS,
    ROLE_INLINES_EARLY,
    ROLE_INLINES,
    ROLE_ESTIMATES,
    ROLE_READS_FEEDBACK,
    /* Stands for whatever made a body that is seen for the first time. */
    ROLE_CREATES,
};

/* What a pass may do to branches, which the edits that it makes do not show. */
enum habit {
    /* Makes one test of several, so that code which was skipped now runs. */
    HABIT_COMBINES = 1,
    /* Replaces a branch by a conditional move or the like. */
    HABIT_SELECTS = 2,
    /* Lets one block stand for its twins. */
    HABIT_MERGES_TWINS = 4,
    /* Changes what one test of a loop's exit stands for. */
    HABIT_RECOUNTS_LOOPS = 8,
    /* The two ways of copying code that feedback switches on. */
    HABIT_TRACES = 16,
    HABIT_UNROLLS = 32,
};

struct pass {
    const char *name;
    enum role role;
    /* A set of `enum habit`. */
    unsigned habits;
    /* Whether the user asked to hear of it. */
    bool reported;
    long found[FAULT_COUNT], repaired;
    double weight;
    struct costs change;
};

/* The first pass, which is not one of the compiler's. */
enum { PASS_NEW_BODY };

/* Adds the next pass in order of execution, named as its dump is ("tree-thread1"), and gives its
   number. */
int pipeline_add(const char *name);

/* Read after every pass, and so in the open. */
extern struct pipeline {
    struct pass *items;
    int count, capacity;
} pipeline;

static inline struct pass *pipeline_pass(int number)
{
    return &pipeline.items[number];
}

static inline int pipeline_length(void)
{
    return pipeline.count;
}

/* Whether a pass has something to show. */
bool pipeline_has_row(const struct pass *pass);

/* Prints a row on stderr for each such pass. */
void pipeline_print(const char *unit);

#endif
