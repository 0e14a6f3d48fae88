/* Mends a profile that a pass has damaged.

   Counts are always solved from probabilities, so the result is consistent. What makes it right is
   the choice of probabilities. A branch that the pass left alone keeps its own. One that the pass
   copied, made or changed is fitted, so that the code after it runs as often as it did before. */
#ifndef ODDS_PASSES_REPAIR_H
#define ODDS_PASSES_REPAIR_H

#include "passes/pipeline.h"
#include "profile/balance.h"

struct damage {
    struct graph *graph;
    const struct graph *before;
    const struct lineage *lineage;
    enum role role;
    /* By block: measured counts show that calls before it did not return just once. */
    const bool *excused;
};

/* Whether such a pass, when it makes blocks, leaves poor probabilities even if they add up. */
static inline bool repair_is_routine(enum role role)
{
    return role == ROLE_COPIES_HEADERS || role == ROLE_EXPANDS;
}

void repair(const struct damage *damage);

/* The fitting step: changes the balance's shares. */
void refit(struct balance *balance, const struct damage *damage);

#endif
