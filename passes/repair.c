#include "passes/repair.h"

#include <math.h>
#include <stdlib.h>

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

/* An estimate that the profile still contradicts has lost to a run or a hint. */
static void correct_estimates(struct graph *graph)
{
    for (int l = 0; l < graph->loops.count && !graph->loops_stale; l++) {
        struct loop *loop = &graph->loops.items[l];
        bool yields = graph_is_measured(graph) || loop->expected_trips != loop->max_trips;
        double trips = loop->expected_trips > 0 && yields ? loop_trips_counted(graph, l) : 0;
        if (trips > 0 && loop_trips_demanded(graph, l, trips) > 0)
            loop->expected_trips = fmax(round(trips), 1);
        if (loop->max_trips > 0)
            loop->expected_trips = fmin(loop->expected_trips, loop->max_trips);
    }
}

static void count_computed_goto(struct graph *graph, int block, double *weight)
{
    double sum = 0;
    FOR_SUCCS (e, graph, block) {
        if (!(graph->edges.items[e].flags & EDGE_IRREGULAR))
            return;
        struct count rest = graph->blocks.items[edge_target(graph, e)].count;
        FOR_PREDS (other, graph, edge_target(graph, e))
            if (other != e)
                rest = count_subtract(rest, edge_count(graph, other));
        sum += weight[e] = count_to_double(rest);
    }
    if (sum > 0) {
        block_set_probabilities(graph, block, weight, QUALITY_ADJUSTED);
        graph->blocks.items[block].count = count_from_double(sum, QUALITY_ADJUSTED);
    }
}

/* GCC counts the labels that a computed goto reaches as if each were an entry of the function. */
static void count_computed_gotos(struct graph *graph)
{
    struct block *entry = &graph->blocks.items[GRAPH_ENTRY];
    struct count calls = edge_count(graph, entry->first_succ);
    if (count_is_executed(calls)) {
        entry->count = calls;
        graph->edges.items[entry->first_succ].probability =
            (struct probability){PROBABILITY_ONE, QUALITY_PRECISE};
    }
    double *weight = allocate_zeroed(graph->edges.count, sizeof *weight);
    FOR_BLOCKS (b, graph)
        if (graph->blocks.items[b].succ_count > 1 && !block_has_irregular_pred(graph, b))
            count_computed_goto(graph, b, weight);
    free(weight);
}

/* Keeps what calls that did not return just once have done to a measured count. Gaps too small to
   be mismatches are kept as well: in a loop of a million trips, one may be the only way out. A gain
   is added, since as a factor it would compound around a loop. */
static void keep_imbalance(struct balance *balance, int block, bool excused)
{
    const struct graph *graph = balance->graph;
    double inflow = 0, count = count_to_double(graph->blocks.items[block].count);
    FOR_PREDS (e, graph, block)
        inflow +=
            count_to_double(graph->blocks.items[edge_source(graph, e)].count) * balance->share[e];
    if (!count_known(block_inflow(graph, block)) || !count_known(graph->blocks.items[block].count))
        return;
    /* The margin keeps a gap from becoming a mismatch when counts are rounded. */
    if (!excused && fabs(inflow - count) > 1 + 0.008 * inflow)
        return;
    if (count < inflow)
        balance->retained[block] = count / inflow;
    else if (count > inflow)
        flow_feed(balance->flow, block,
                  (count - inflow) / count_to_double(graph->blocks.items[GRAPH_ENTRY].count));
}

void repair(const struct damage *damage)
{
    struct graph *graph = damage->graph;
    struct balance balance;
    if (damage->role == ROLE_READS_FEEDBACK && graph_is_measured(graph))
        count_computed_gotos(graph);
    balance_start(&balance, graph);
    FOR_BLOCKS (b, graph) {
        balance.cold[b] = is_known_cold(damage, b);
        if (b > GRAPH_EXIT && graph_is_measured(graph))
            keep_imbalance(&balance, b, damage->excused[b]);
    }
    balance_avoid_cold(&balance, host->may_stop);
    refit(&balance, damage);
    balance_store(&balance, false);
    balance_free(&balance);
    correct_estimates(graph);
}
