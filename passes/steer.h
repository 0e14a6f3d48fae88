/* Changes that someone asks for in a profile. Each moves probabilities, and counts follow, so that
   the profile stays consistent and later passes keep the change. Each returns null, or the reason
   why the compiler's profile is as it was. */
#ifndef ODDS_PASSES_STEER_H
#define ODDS_PASSES_STEER_H

#include "passes/function.h"
#include "passes/host_sizes.h"

/* `graph` is the caller's own, freshly read: a client's pass may have moved on from the one that
   is kept for the function. It is left up to date. */
struct steering {
    struct watched *function;
    struct graph *graph;
};

/* From now on the profile may be changed: no counters will be placed by it. */
void steer_allow(void);

/* Why nothing about the function may be changed now, or null. */
const char *steer_obstacle(const struct graph *graph);

const char *steer_probability(struct steering steering, int edge, double probability);

/* Makes a part of the function run just so often that the compiler gives it this level. */
const char *steer_level(struct steering steering, enum size_scope scope, int index,
                        enum size_level level);

/* Gives a function that is taken never or seldom to run counts that are relative to its entry. */
void steer_to_local(struct steering steering);

#endif
