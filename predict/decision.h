/* A few branches that together choose between two outcomes, and the least change to them that gives
   one outcome a wanted probability.

   With u(b) the chance of that outcome from block b, weighting the paths that reach it by a factor
   f turns an arm's probability p into p * h(target) / h(source), where h = f * u + 1 - u. The
   factor follows in closed form from the wanted total. */
#ifndef ODDS_PREDICT_DECISION_H
#define ODDS_PREDICT_DECISION_H

#include "predict/hints.h"

enum { DECISION_MAX_BLOCKS = 64 };

struct decision {
    const struct shape *shape;
    /* Later blocks first; the last one starts the decision. */
    int blocks[DECISION_MAX_BLOCKS], block_count;
    /* The chance of the outcome, by block and by edge. Negative outside the decision. */
    double *block_chance, *edge_chance;
};

void decision_start(struct decision *decision, const struct shape *shape);
void decision_free(struct decision *decision);

/* Adds a block once the chance of each arm that stays in the decision is set. Arms are taken to be
   equally likely unless they are hinted. */
void decision_add(struct decision *decision, const struct hints *hints, int block);

/* Hints the decision's two-way branches, other than hinted ones and the exits of loops inside
   `loop`. Returns the factor. */
double decision_weigh(const struct decision *decision, double wanted, int loop,
                      struct hints *hints);

/* Makes ready for the next decision. */
void decision_clear(struct decision *decision);

#endif
