/* What is kept about a function from one pass to the next. */
#ifndef ODDS_PASSES_FUNCTION_H
#define ODDS_PASSES_FUNCTION_H

#include "passes/pipeline.h"
#include "passes/trail.h"
#include "predict/branch.h"

enum { LOOP_FAULTS = 1 << FAULT_TRIPS | 1 << FAULT_ESTIMATE };

/* Follows a block through passes, by lineage. */
struct tag {
    /* A bit for each fault that has been blamed on a pass already. */
    uint16_t faults;
    /* Calls before it did not return just once, in the run that was measured. */
    bool excused;
    /* Whether the next two hold the probability and residual that a hint gives its first arm. */
    bool hinted;
    float hint, residual;
    /* Its place in `branches` plus one, or 0. */
    int branch;
    /* The same among the landmarks of the `sketch`. */
    int landmark;
};

struct watched {
    /* The state after the last pass. There are no blocks before the first look. */
    struct graph graph;
    uint64_t fingerprint;
    struct costs costs;
    /* By block, or null if none says anything. */
    struct tag *tags;
    /* The pass that has run since, or NONE, and what it did to blocks. */
    int pending;
    ARRAY(struct edit) edits;
    /* Findings that could not be repaired straight away, and the pass that they are due to. */
    int postponed, postponed_pass;
    /* Predictions that wait for the pass that reads or instruments counts. */
    struct branches branches;
    /* Its landmarks from before that pass, if they are to be recorded. */
    struct sketch *sketch;
    struct trail trail;
    /* `is_estimated`: its probabilities are the ones that the optimisers will get. */
    bool left_alone, awaits_estimate, is_estimated;
};

static inline struct position watched_branch_position(const struct graph *graph, int block)
{
    return host->position_of(host->branch_location(graph->blocks.items[block].number));
}

/* The block's tag, for writing. */
struct tag *watched_tag(struct watched *function, int block);

/* The block's prediction, or null if it has none or a pass has since changed its arms. */
const struct branch *watched_prediction(const struct watched *function, int block);

/* Moves the tags from `before` to the function's graph. */
void watched_move_tags(struct watched *function, const struct graph *before,
                       const struct lineage *lineage);

/* Stores the function's graph in the compiler, and takes the result as the state to compare with.
 */
void watched_store(struct watched *function);

void watched_free(struct watched *function);

#endif
