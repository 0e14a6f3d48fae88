/* Where each number of a profile comes from. A branch's reasons are kept by its location together
   with its probabilities, so they follow it through inlining and into RTL, and lapse when a pass
   gives it other probabilities. */
#ifndef ODDS_PASSES_ORIGINS_H
#define ODDS_PASSES_ORIGINS_H

#include "passes/odds.h"
#include "predict/predictor.h"

/* Nothing is kept until `origins_keep` is called. */
extern bool origins_are_kept;
void origins_keep(void);

/* A branch has been judged; later its block is given the result. */
void origins_add_prediction(const struct predictor *predictor, const struct branch *branch,
                            const struct arm *arms, const struct reasons *reasons);
void origins_place_prediction(const struct graph *graph, int block, const struct branch *branch);

/* A client has given the block's branch the probabilities that it has now. */
void origins_add_client(const struct graph *graph, int block);

/* What measured the unit's counts, if anything did. */
enum odds_source origins_of_training(void);
enum odds_source origins_of_counts(const struct graph *graph);
enum odds_source origins_of_edge(const struct graph *graph, int edge);

/* Such as "by a hint". */
const char *origins_phrase(const struct graph *graph, int edge);

/* False if the edge has no `n`th reason. */
bool origins_reason(const struct graph *graph, int edge, int n, struct odds_reason *reason);

#endif
