/* Makes a graph's counts follow from its probabilities. Between start and store, the caller may
   change shares and solve as often as it likes. */
#ifndef ODDS_PROFILE_BALANCE_H
#define ODDS_PROFILE_BALANCE_H

#include "profile/flow.h"

struct balance {
    struct graph *graph;
    struct flow *flow;
    /* By edge: its probability, made known and scaled so that each block's add up to 1. */
    double *share;
    /* By block. `retained` is the part of its inflow that a block counts, 1 unless the caller knows
       of calls that did not return. */
    double *frequency, *retained;
    /* By block: its probabilities need storing. */
    bool *touched;
    /* By block: it never runs. */
    bool *cold;
    double *scratch;
};

void balance_start(struct balance *balance, struct graph *graph);
void balance_free(struct balance *balance);

/* Turns flow away from the blocks that the caller has marked cold, since that a block never runs is
   stronger evidence than any guess that leads to it. `may_stop` tells whether the block with a
   number holds a call that might not return; flow ends there. */
void balance_avoid_cold(struct balance *balance, bool (*may_stop)(int number));

void balance_normalize(struct balance *balance, int block);
void balance_solve(struct balance *balance);

/* The count for a frequency of 1 that keeps the graph's present scale. */
double balance_scale(const struct balance *balance);

/* Stores the touched probabilities, solves, and stores each count that has moved. With `rescale`,
   the entry's count changes too, so that the largest is of GCC's usual size. */
void balance_store(struct balance *balance, bool rescale);

/* Whether all of a block's ordinary edges are known never to be taken. */
bool block_is_dead_end(const struct graph *graph, int block);

#endif
