/* How often the arms that were given some probability were really taken. */
#ifndef ODDS_TOOL_CALIBRATION_H
#define ODDS_TOOL_CALIBRATION_H

#include "tool/recordings.h"

#include <jansson.h>

/* For "odds" and "gcc", and in each for "branches" and "executions", by which the means are
   weighted: a list of the tenths of probability that two-way branches' first arms were given. Each
   has `predicted`, `observed`, `share` and `branches`. */
json_t *calibration_json(const struct branches *branches);

#endif
