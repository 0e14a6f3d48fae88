/* Prediction, at the points of the pipeline where it happens. Each call expects the function's
   graph to be up to date. */
#ifndef ODDS_PASSES_ESTIMATE_H
#define ODDS_PASSES_ESTIMATE_H

#include "passes/function.h"
#include "predict/predictor.h"

/* Reads the rules and the model. Returns null, or a message for the caller to free. */
char *estimate_start(void);

/* The rules in force. */
struct predictor *estimate_predictor(void);

/* The function's summary, which is good until the next call of this file. */
const struct summary *estimate_read_summary(const struct graph *graph);

/* Tags the branches that hints decide, before the early passes can fold the hints away. */
void estimate_capture_hints(struct watched *function);

/* Predicts every branch into the function's `branches`, and tags their blocks. */
void estimate_predict(struct watched *function);

/* Stores those predictions wherever nothing was measured, and adds their sites. */
void estimate_apply(struct watched *function);

/* Drops the predictions and the captured hints. */
void estimate_forget(struct watched *function);

/* Finds the hints that inlining has brought together with the branches that they describe, and
   spreads them if the plugin predicts. */
void estimate_inlined_hints(struct watched *function);

#endif
