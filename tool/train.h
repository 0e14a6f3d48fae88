/* Trains the learned predictor with XGBoost. */
#ifndef ODDS_TOOL_TRAIN_H
#define ODDS_TOOL_TRAIN_H

#include "tool/recordings.h"

/* Trains on the programs that `chosen` marks, and gives a model file's bytes for the caller to
   free. The same recordings always give the same bytes. Returns null, or a message to free. */
char *train_model(const struct recordings *recordings, const bool *chosen, char **bytes,
                  size_t *size);

#endif
