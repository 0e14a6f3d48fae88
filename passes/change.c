#include "passes/change.h"

#include "passes/hold.h"
#include "passes/origins.h"
#include "passes/restore.h"
#include "passes/sites.h"
#include "profile/index_map.h"

#include <math.h>
#include <stdlib.h>

/* The compiler keeps no guesses for code that it takes never to run, so these stand in. */
#define USUAL_TRIPS 9
#define DEAD_END_WEIGHT 0.0004

static struct graph before;

void change_remember(void)
{
    host->read_graph(&before);
}

static double weight_when_warm(const struct graph *graph, int e)
{
    int loop = graph->blocks.items[edge_source(graph, e)].loop, target = edge_target(graph, e);
    if (!edge_is_ordinary(graph, e))
        return 0;
    if (graph->edges.items[e].flags & EDGE_IRREGULAR ||
        (target != GRAPH_EXIT && !graph->blocks.items[target].succ_count))
        return DEAD_END_WEIGHT;
    if (loop == NONE || loop_contains(graph, loop, target))
        return 1;
    double demanded = loop_trips_demanded(graph, loop, USUAL_TRIPS);
    return 1 / fmax((demanded > 0 ? fmin(demanded, MAX_PREDICTED_TRIPS) : USUAL_TRIPS) - 1, 0.01);
}

const char *change_thaw(struct graph *graph, int start)
{
    bool measured = graph_is_measured(graph);
    if (!count_is_never(graph->blocks.items[start].count))
        return NULL;
    if (!measured && !host->sizes->standing(NULL).inlined)
        return "GCC takes the code never to run, and will again after inlining; ask at "
               "ODDS_INLINED";
    struct count none = {0, measured ? QUALITY_ADJUSTED : QUALITY_LOCAL};
    int *stack = reallocate(NULL, graph->blocks.count, sizeof *stack), depth = 0;
    double *weight = allocate_zeroed(graph->edges.count, sizeof *weight);
    graph->blocks.items[stack[depth++] = start].count = none;
    while (depth) {
        int block = stack[--depth];
        double sum = 0;
        FOR_SUCCS (e, graph, block) {
            struct block *target = &graph->blocks.items[edge_target(graph, e)];
            sum += weight[e] = weight_when_warm(graph, e);
            if (weight[e] > DEAD_END_WEIGHT && count_is_never(target->count)) {
                target->count = none;
                stack[depth++] = edge_target(graph, e);
            }
        }
        if (sum > 0 && (!measured || block_is_dead_end(graph, block)))
            block_set_probabilities(graph, block, weight, QUALITY_GUESSED);
    }
    free(weight);
    free(stack);
    return NULL;
}

void change_start(struct change *change, struct graph *graph)
{
    change->graph = graph;
    change->moved = allocate_zeroed(graph->blocks.count, sizeof *change->moved);
    restore_start(&change->balance, graph);
}

void change_set_share(struct change *change, int edge, double share)
{
    const struct graph *graph = change->graph;
    double *shares = change->balance.share, others = 0;
    int block = edge_source(graph, edge), arms = 0;
    FOR_SUCCS (e, graph, block) {
        others += e == edge ? 0 : shares[e];
        arms += e != edge && edge_is_ordinary(graph, e);
    }
    FOR_SUCCS (e, graph, block)
        shares[e] = e == edge    ? (arms ? share : 1)
                    : others > 0 ? shares[e] * (1 - share) / others
                                 : edge_is_ordinary(graph, e) * (1 - share) / fmax(arms, 1);
    change->balance.touched[block] = true;
    change->moved[block] |= arms > 0;
}

/* By the shares, since the counts of a cold loop are too small to tell. 0 if nothing in the loop
   has moved, or nothing enters it. */
static double new_trips(const struct change *change, int loop)
{
    const struct graph *graph = change->graph;
    const struct balance *balance = &change->balance;
    int header = graph->loops.items[loop].header;
    bool has_moved = false;
    double inflow = 0;
    FOR_BLOCKS (b, graph)
        has_moved |= change->moved[b] && loop_contains(graph, loop, b);
    FOR_PREDS (e, graph, header)
        if (!loop_contains(graph, loop, edge_source(graph, e)))
            inflow += balance->frequency[edge_source(graph, e)] * balance->share[e];
    return has_moved && inflow > 0 ? balance->frequency[header] / inflow : 0;
}

static const char *follow_with_loops(const struct change *change)
{
    struct graph *graph = change->graph;
    for (int l = 0; l < graph->loops.count && !graph->loops_stale; l++) {
        struct loop *loop = &graph->loops.items[l];
        double trips = new_trips(change, l), was = loop_trips_counted(&before, l);
        if (trips <= 0 || fabs(trips - was) < 0.02 * was)
            continue;
        if (loop->expected_trips > 0 && loop->expected_trips != loop->max_trips)
            loop->expected_trips = fmax(round(trips), 1);
        if (loop->max_trips > 0)
            loop->expected_trips = fmin(loop->expected_trips, loop->max_trips);
        if (loop_trips_demanded(graph, l, trips) > 0)
            return "it contradicts the number of trips that GCC has proved for a loop";
    }
    return NULL;
}

/* Whether a block with all these flags now runs, and did not. */
static bool has_thawed(const struct graph *graph, unsigned flags)
{
    FOR_BLOCKS (b, graph)
        if ((graph->blocks.items[b].flags & flags) == flags &&
            count_is_never(before.blocks.items[b].count) &&
            !count_is_never(graph->blocks.items[b].count))
            return true;
    return false;
}

static bool is_unbalanced(const struct graph *graph, int block)
{
    return counts_differ(count_to_double(block_inflow(graph, block)),
                         count_to_double(graph->blocks.items[block].count));
}

static const char *find_obstacle(const struct change *change)
{
    if (has_thawed(change->graph, BLOCK_COLD_SECTION))
        return "the code is in the cold section already";
    FOR_BLOCKS (b, change->graph)
        if (b > GRAPH_EXIT && is_unbalanced(change->graph, b) && !is_unbalanced(&before, b))
            return "a loop would run too often for its counts to be held";
    return follow_with_loops(change);
}

/* A hint on a branch that was moved would pull it back. */
static void overrule_hints(struct watched *function, const struct change *change)
{
    struct index_map moved = {0};
    FOR_BLOCKS (b, change->graph) {
        if (!change->moved[b])
            continue;
        *index_map_at(&moved, change->graph->blocks.items[b].identity) = b;
        if (sites_is_hint(&before, b))
            sites_add(change->graph, b, HEURISTIC_hint);
        origins_add_client(change->graph, b);
    }
    sites_carry();
    bool *released = allocate_zeroed(function->graph.blocks.count + 1, sizeof *released);
    FOR_BLOCKS (b, &function->graph)
        released[b] = index_map_find(&moved, function->graph.blocks.items[b].identity) != NONE;
    hold_release(function, released);
    free(released);
    index_map_free(&moved);
}

static const char *store(struct watched *function, struct change *change, const struct goal *goal)
{
    struct graph *graph = change->graph;
    bool in_step = function->graph.blocks.count && host->fingerprint() == function->fingerprint;
    const char *obstacle = find_obstacle(change);
    if (obstacle)
        return obstacle;
    host->write_graph(graph);
    if (goal && host->sizes->level(graph, goal->scope, goal->index) != goal->level) {
        host->write_graph(&before);
        obstacle = "no probabilities make it run as often, or as seldom, as that level needs";
    } else {
        overrule_hints(function, change);
        if (has_thawed(graph, 0))
            host->sizes->keep_warm();
    }
    if (in_step) {
        host->read_graph(&function->graph);
        function->fingerprint = host->fingerprint();
    }
    return obstacle;
}

const char *change_finish(struct watched *function, struct change *change, const struct goal *goal,
                          const char *obstacle)
{
    struct graph *graph = change->graph;
    if (!obstacle) {
        balance_store(&change->balance, false);
        FOR_BLOCKS (b, graph)
            if (change->balance.cold[b] && b != GRAPH_EXIT && goal && goal->level == LEVEL_MAX)
                graph->blocks.items[b].count = count_never();
        obstacle = store(function, change, goal);
    }
    balance_free(&change->balance);
    free(change->moved);
    host->read_graph(graph);
    return obstacle;
}
