/* Conditions over facts, as rules files write them. */
#ifndef ODDS_PREDICT_RULES_CONDITION_H
#define ODDS_PREDICT_RULES_CONDITION_H

#include "predict/facts.h"
#include "predict/rules_scan.h"

enum { RULES_MAX_NESTING = 200 };

struct condition;

/* Reads as far as the condition goes. Even after a problem the result is to be freed. */
struct condition *condition_read(struct scanner *scanner);
void condition_free(struct condition *condition);

bool condition_holds(const struct condition *condition, const union view *view);

/* If not, it cannot tell one arm from another. */
bool condition_names_arm(const struct condition *condition);

#endif
