/* Sums over a function's blocks, paths, regions and loops, made once so that each fact about a
   branch takes constant time. */
#ifndef ODDS_PREDICT_SURVEY_H
#define ODDS_PREDICT_SURVEY_H

#include "predict/facts.h"
#include "predict/shape.h"
#include "profile/index_map.h"

/* What some blocks contain. */
union tally {
    struct {
        int size, calls, stores, loads, branches, loops, strings, errors, upkeep, indirect,
            recursion, cold, gotos, continues, early_returns, arithmetic;
    };
    int field[16];
};

struct block_survey {
    union tally own;
    /* With its post-dominators, and with the blocks that it dominates. */
    union tally onward, region;
    int branches_before, exits_before, nesting, return_distance;
    /* The edge that decides whether it runs, or NONE. */
    int deciding_edge;
    /* What is sure to be returned after it, or NONE. */
    int returned;
    /* If its branch ends a loop by a counter with constant ends: after how many trips. */
    int trips;
};

enum { MAX_WRITERS = 12 };

struct loop_survey {
    union tally body;
    int depth, exits, trips, carries;
    bool counted;
    /* The nearest block that every trip passes before it goes round again. */
    int last_common_block;
    /* Calls in it that may write memory, those that may write any, and the first few's statements.
     */
    int writing_calls, opaque_calls, writers[MAX_WRITERS];
};

struct value_survey {
    int uses, tests;
};

struct survey {
    const struct shape *shape;
    const struct graph *graph;
    const struct summary *summary;
    struct block_survey *blocks;
    struct loop_survey *loops;
    struct value_survey *values;
    /* By edge: what is sure to be returned after it, or NONE. */
    int *returned;
    /* By an access's key: how many stores have it, less one. */
    struct index_map stores;
};

void survey_make(struct survey *survey, const struct shape *shape);
void survey_free(struct survey *survey);

/* What is sure to run because this arm is taken. */
union tally survey_path(const struct survey *survey, int e);

/* How many loops an edge leaves. */
int survey_exits(const struct survey *survey, int e);

#endif
