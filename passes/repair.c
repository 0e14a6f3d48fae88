#include "passes/repair.h"

#include <math.h>

/* Whether a zero count is evidence, and not a pass's slip in code that used to run. */
static bool is_known_cold(const struct damage *damage, int b)
{
    const struct block *block = &damage->graph->blocks.items[b];
    if (graph_is_measured(damage->graph))
        return block->flags & BLOCK_COLD_SECTION && block->count.value == 0;
    if (block->flags & BLOCK_COLD_SECTION)
        return true;
    if (!count_is_never(block->count) || b == GRAPH_EXIT)
        return false;
    FOR_PIECES (p, damage->lineage, b)
        if (count_is_never(
                damage->before->blocks.items[damage->lineage->pieces.items[p].origin].count))
            return true;
    return damage->lineage->descents[b].piece_count == 0;
}

/* A run outweighs an estimate, and a bound outweighs both. */
static void correct_estimates(struct graph *graph)
{
    for (int l = 0; l < graph->loops.count && !graph->loops_stale; l++) {
        struct loop *loop = &graph->loops.items[l];
        double trips =
            loop->expected_trips > 0 && graph_is_measured(graph) ? loop_trips_counted(graph, l) : 0;
        if (trips > 0 && loop_trips_demanded(graph, l, trips) > 0)
            loop->expected_trips = fmax(round(trips), 1);
        if (loop->max_trips > 0)
            loop->expected_trips = fmin(loop->expected_trips, loop->max_trips);
    }
}

void repair(const struct damage *damage)
{
    struct graph *graph = damage->graph;
    struct balance balance;
    balance_start(&balance, graph);
    FOR_BLOCKS (b, graph) {
        balance.cold[b] = is_known_cold(damage, b);
        double inflow = damage->excused[b] ? count_to_double(block_inflow(graph, b)) : 0;
        if (inflow > 0)
            balance.retained[b] = count_to_double(graph->blocks.items[b].count) / inflow;
    }
    balance_avoid_cold(&balance, host->may_stop);
    refit(&balance, damage);
    balance_store(&balance, false);
    balance_free(&balance);
    correct_estimates(graph);
}
