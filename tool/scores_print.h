/* Prints scores on standard output, for people or for programs. */
#ifndef ODDS_TOOL_SCORES_PRINT_H
#define ODDS_TOOL_SCORES_PRINT_H

#include "tool/scores.h"

#include <jansson.h>

extern const char *const branch_shape_names[BRANCH_SHAPES];

/* Both were scored by rule, on the same programs. `defaults` may be null. */
void scores_print_text(const struct scored *chosen, const struct scored *defaults, bool by_program);
json_t *scores_json(const struct scored *chosen, const struct scored *defaults, bool by_program);

#endif
