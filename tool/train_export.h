/* XGBoost's trees as a model file. */
#ifndef ODDS_TOOL_TRAIN_EXPORT_H
#define ODDS_TOOL_TRAIN_EXPORT_H

#include "predict/model.h"

#include <xgboost/c_api.h>

/* `inputs` names the columns that the booster was trained on; the file keeps those that it uses. */
bool train_export(BoosterHandle booster, const struct model_input *inputs, int input_count,
                  int depth, char **bytes, size_t *size);

#endif
