/* A branch's reasons, for the pass's dump and -fopt-info. */
#ifndef ODDS_PASSES_EXPLAIN_H
#define ODDS_PASSES_EXPLAIN_H

#include "predict/predictor.h"

void explain_branch(const struct graph *graph, const struct predictor *predictor,
                    const struct branch *branch, const struct arm *arms,
                    const struct reasons *reasons);

#endif
