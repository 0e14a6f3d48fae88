/* Changes probabilities until each hint has the rate that it is held to. A hint's own branches move
   first. Where the compiler has proved the outcome on some paths, the guesses that choose among the
   paths give way too. Proofs and other hints' branches stay as they are. */
#ifndef ODDS_PASSES_RESTORE_H
#define ODDS_PASSES_RESTORE_H

#include "passes/trail.h"
#include "profile/balance.h"

/* The factor, 1 or more, between the odds of two probabilities. */
double odds_gap(double a, double b);

/* A hint that lies further than this from its rate is restored. */
#define RESTORE_TOLERANCE 1.08

struct restoring {
    /* Set by the caller: its branches give way to other hints, and what is kept is how often they
       run and not their rate. */
    bool yields;
    /* A loop's known trips kept one of its branches from moving. */
    bool bounded;
    /* One of its arms is known never to be taken. */
    bool one_sided;
    /* By the probabilities alone: before, and with the shares that were found. */
    struct hint_sum was, is;
};

/* Starts a balance in which blocks that never run stay so. */
void restore_start(struct balance *balance, struct graph *graph);

/* Changes the balance's shares, and leaves storing them to the caller. `results` is by hint. */
void restore_hints(struct balance *balance, const struct trail *trail, struct restoring *results);

#endif
