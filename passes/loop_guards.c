#include "passes/loop_guards.h"

#include <math.h>

/* How far to go from coin tosses towards trips that vary as little as their mean allows. */
#define REGULARITY 0.7

bool loop_guard_lean(struct balance *balance, const struct graph *before, int block, int original)
{
    const struct graph *graph = balance->graph;
    const struct block *old = &before->blocks.items[original];
    int around = graph->blocks.items[block].loop;
    if (old->succ_count != 2 || old->loop == NONE ||
        (around != NONE &&
         graph->loops.items[around].number == before->loops.items[old->loop].number))
        return false;
    int leaving = loop_contains(before, old->loop, edge_target(before, old->first_succ));
    double ends = probability_to_double(before->edges.items[old->first_succ + leaving].probability);
    if (loop_contains(before, old->loop, edge_target(before, old->first_succ + leaving)) ||
        !loop_contains(before, old->loop, edge_target(before, old->first_succ + !leaving)) ||
        ends == 0 || ends == 1)
        return false;
    double *share = &balance->share[graph->blocks.items[block].first_succ],
           mean_trips = (1 - ends) / ends;
    share[leaving] = REGULARITY * fmax(1 - mean_trips, 0) + (1 - REGULARITY) * ends;
    share[!leaving] = 1 - share[leaving];
    return balance->touched[block] = true;
}
