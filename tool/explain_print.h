/* Prints why one recorded branch has its probabilities. */
#ifndef ODDS_TOOL_EXPLAIN_PRINT_H
#define ODDS_TOOL_EXPLAIN_PRINT_H

#include "tool/recordings.h"
#include "tool/replay.h"

/* `replay` holds the judgement of the branch with this number by this predictor. */
void explain_print(const struct recordings *recordings, int number, const char *file_name,
                   const struct predictor *predictor, const struct replay *replay);

#endif
