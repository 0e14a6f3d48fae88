/* Takes a function's landmarks, and records in the report what a run saw at them. */
#ifndef ODDS_PASSES_TRAINING_H
#define ODDS_PASSES_TRAINING_H

#include "passes/function.h"
#include "profile/trained.h"

struct sketch {
    struct trained function;
    /* The compiler's list of histograms, which the landmarks' own refer to. */
    struct histograms listed;
};

void sketch_take(struct sketch *sketch, const struct graph *graph);
void sketch_free(struct sketch *sketch);

/* Executions of the header for each entry, rounded, or 0 if it was never entered. */
double mean_trips(const struct graph *graph, int loop);

/* Call before the pass that reads counters, which also rewrites code by them. */
void training_expect(struct watched *function);

/* Call after that pass, or the one that reads samples. */
void training_record(struct watched *function);

#endif
