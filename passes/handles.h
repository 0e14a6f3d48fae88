/* The functions that clients have in hand. */
#ifndef ODDS_PASSES_HANDLES_H
#define ODDS_PASSES_HANDLES_H

#include "passes/function.h"
#include "profile/histogram.h"
#include "profile/index_map.h"

/* It outlives its function, so that a client that keeps one too long finds it empty. */
struct odds_function {
    /* Null once it is closed. */
    void *body;
    struct watched *watched;
    /* Its own, since a client's pass may have moved on from the state after the last pass. */
    struct graph graph;
    /* These are filled when first asked for. */
    char *name;
    struct index_map index_of_object;
    struct histograms histograms;
    bool has_histograms;
};

/* Reads the body anew. Returns null if it has no CFG or is left alone. */
struct odds_function *handles_open(void *body);

/* Makes the host table work on the function, and gives its graph, or null if it is not open. */
const struct graph *handles_enter(struct odds_function *function);

void handles_close_all(void);

#endif
