/* Iterative scaling. After each solve, every block has a pull: the count that it should have, over
   the count that it gets. For the copies of a block both are totals, and a block with no count to
   keep passes on the pull of what follows it. Each loose branch then leans towards the arms that
   pull harder. A few rounds settle what can be met, and leave a compromise, never a zero, where
   earlier guesses contradict each other. */
#include "passes/repair.h"

#include "passes/sites.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_ROUNDS = 8 };
#define SETTLED 0.005
#define MAX_STEP 8.0

enum freedom {
    FIRM,
    /* Leads into copied code, and gives way by half as much. */
    GIVING,
    LOOSE,
};

struct fit {
    struct balance *balance;
    const struct damage *damage;
    const struct graph *graph;
    int *order, reached;
    /* By block. */
    uint8_t *freedom;
    double *pull;
    /* By old block: the frequency of its copies together. */
    double *total;
    /* By loop: the trips that it is held to, or 0, and by how much its exits must grow. */
    double *trips, *exit_growth;
};

static bool keeps_totals(const struct fit *fit)
{
    return fit->damage->role == ROLE_MOVES || fit->damage->role == ROLE_EXPANDS;
}

static double largest_probability(const struct graph *graph, int block)
{
    double largest = 0;
    FOR_SUCCS (e, graph, block)
        largest = fmax(largest, probability_to_double(graph->edges.items[e].probability));
    return largest;
}

/* Whether it holds an old block whose executions are now shared among copies. */
static bool is_copy(const struct lineage *lineage, int block)
{
    FOR_PIECES (p, lineage, block)
        if (lineage->fates[lineage->pieces.items[p].origin].copied)
            return true;
    return false;
}

static enum freedom find_freedom(const struct fit *fit, int b)
{
    const struct graph *graph = fit->graph, *before = fit->damage->before;
    const struct lineage *lineage = fit->damage->lineage;
    int ordinary = 0, tail = lineage->descents[b].tail;
    bool leads_to_copy = false;
    FOR_SUCCS (e, graph, b) {
        if (!edge_is_ordinary(graph, e))
            continue;
        if (!probability_known(graph->edges.items[e].probability))
            return LOOSE;
        ordinary++;
        leads_to_copy |= is_copy(lineage, edge_target(graph, e));
    }
    if (ordinary < 2 || !keeps_totals(fit))
        return FIRM;
    if (tail == NONE || lineage->fates[tail].copied ||
        fabs(largest_probability(graph, b) - largest_probability(before, tail)) > 0.001)
        return LOOSE;
    return leads_to_copy && !graph_is_measured(graph) && sites_find(graph, b) == NONE ? GIVING
                                                                                      : FIRM;
}

/* A pass that cannot make its guesses agree leaves an arm at zero, where no factor can move it. */
static void revive_arms(struct fit *fit, int block)
{
    const struct graph *graph = fit->graph;
    FOR_SUCCS (e, graph, block) {
        const struct edge *edge = &graph->edges.items[e];
        if (fit->balance->share[e] == 0 && edge_is_ordinary(graph, e) &&
            !(edge->flags & EDGE_IRREGULAR) && !probability_is_never(edge->probability) &&
            !fit->balance->cold[edge->target]) {
            fit->balance->share[e] = 0.1 / graph->blocks.items[block].succ_count;
            fit->balance->touched[block] = true;
        }
    }
    balance_normalize(fit->balance, block);
}

/* The strongest pull of the copied old blocks in this one, or 0 if none has a total to keep. */
static double pull_of_copies(const struct fit *fit, int b, double scale)
{
    const struct lineage *lineage = fit->damage->lineage;
    double strongest = 0, strength = 0;
    FOR_PIECES (p, lineage, b) {
        int origin = lineage->pieces.items[p].origin;
        struct count old = fit->damage->before->blocks.items[origin].count;
        if (!lineage->fates[origin].copied || lineage->fates[origin].bypassed || !count_known(old))
            continue;
        double pull = (count_to_double(old) + 1) / (fit->total[origin] * scale + 1);
        if (fmax(pull, 1 / pull) > strength) {
            strength = fmax(pull, 1 / pull);
            strongest = pull;
        }
    }
    return strongest;
}

static double find_pull(const struct fit *fit, int b, double scale)
{
    const struct graph *graph = fit->graph;
    const struct lineage *lineage = fit->damage->lineage;
    struct count count = graph->blocks.items[b].count;
    double pull = keeps_totals(fit) ? pull_of_copies(fit, b, scale) : 0;
    if (pull > 0)
        return pull;
    if (b != GRAPH_EXIT && lineage->descents[b].piece_count && !is_copy(lineage, b) &&
        count_known(count))
        return (count_to_double(count) + 1) / (fit->balance->frequency[b] * scale + 1);
    pull = 1;
    FOR_SUCCS (e, graph, b)
        pull += fit->balance->share[e] * (fit->pull[edge_target(graph, e)] - 1);
    return pull;
}

static void find_pulls(struct fit *fit)
{
    const struct lineage *lineage = fit->damage->lineage;
    double scale = balance_scale(fit->balance);
    FOR_BLOCKS (b, fit->damage->before)
        fit->total[b] = 0;
    for (int p = 0; p < lineage->pieces.count; p++)
        fit->total[lineage->pieces.items[p].origin] +=
            fit->balance->frequency[lineage->pieces.items[p].block];
    for (int i = fit->reached - 1; i >= 0; i--)
        fit->pull[fit->order[i]] = find_pull(fit, fit->order[i], scale);
}

/* Returns whether any loop is held to a number of trips. */
static bool find_exit_growth(struct fit *fit)
{
    const struct graph *graph = fit->graph;
    const struct balance *balance = fit->balance;
    bool any = false;
    for (int l = 0; l < graph->loops.count && !graph->loops_stale; l++) {
        const struct loop *loop = &graph->loops.items[l];
        double inflow = 0;
        FOR_PREDS (e, graph, loop->header)
            if (!loop_contains(graph, l, edge_source(graph, e)))
                inflow += balance->frequency[edge_source(graph, e)] * balance->share[e];
        double trips = inflow > 0 ? balance->frequency[loop->header] / inflow : 0;
        if (trips > 0 && fit->trips[l] == 0) {
            fit->trips[l] = loop_trips_demanded(graph, l, trips);
            /* Only a bound outweighs a run. */
            if (graph_is_measured(graph) && fit->trips[l] > 0)
                fit->trips[l] =
                    loop->max_trips > 0 && trips > loop->max_trips ? loop->max_trips : 0;
        }
        fit->exit_growth[l] = trips > 0 && fit->trips[l] > 0
                                  ? fmax(trips - 1, 0.01) / fmax(fit->trips[l] - 1, 0.01)
                                  : 1;
        any |= fit->trips[l] > 0;
    }
    return any;
}

/* Leans a branch's exits from loops that are held to a number of trips. False if it has none. */
static bool lean_exits(struct fit *fit, int b)
{
    const struct graph *graph = fit->graph;
    double *share = fit->balance->share;
    bool leaned = false;
    FOR_SUCCS (e, graph, b)
        for (int l = graph->blocks.items[b].loop;
             l != NONE && !loop_contains(graph, l, edge_target(graph, e));
             l = graph->loops.items[l].parent)
            if (fit->trips[l] > 0 && edge_is_ordinary(graph, e)) {
                if (!leaned)
                    revive_arms(fit, b);
                share[e] *= fit->exit_growth[l];
                leaned = true;
                break;
            }
    return leaned;
}

static void lean_arms(struct fit *fit, int b)
{
    const struct graph *graph = fit->graph;
    double *share = fit->balance->share, mean = 0;
    FOR_SUCCS (e, graph, b)
        mean += share[e] * fit->pull[edge_target(graph, e)];
    FOR_SUCCS (e, graph, b) {
        if (share[e] == 0 || !edge_is_ordinary(graph, e))
            continue;
        double step = fmax(fmin(fit->pull[edge_target(graph, e)] / mean, MAX_STEP), 1 / MAX_STEP);
        share[e] *= fit->freedom[b] == GIVING ? sqrt(step) : step;
    }
}

/* One round. Returns whether it moved anything. */
static bool lean_branches(struct fit *fit, bool holds_loops)
{
    struct balance *balance = fit->balance;
    bool moved = false;
    FOR_BLOCKS (b, fit->graph) {
        if (fit->graph->blocks.items[b].succ_count < 2 || balance->frequency[b] == 0 ||
            (fit->freedom[b] == FIRM && !holds_loops))
            continue;
        double *old = balance->scratch;
        FOR_SUCCS (e, fit->graph, b)
            old[e] = balance->share[e];
        if (!(holds_loops && lean_exits(fit, b)) && fit->freedom[b] != FIRM)
            lean_arms(fit, b);
        balance_normalize(balance, b);
        bool settled = true;
        FOR_SUCCS (e, fit->graph, b)
            settled &= fabs(balance->share[e] - old[e]) <= SETTLED * old[e];
        if (settled)
            FOR_SUCCS (e, fit->graph, b)
                balance->share[e] = old[e];
        else
            moved = balance->touched[b] = true;
    }
    return moved;
}

void refit(struct balance *balance, const struct damage *damage)
{
    const struct graph *graph = damage->graph;
    size_t blocks = graph->blocks.count, loops = graph->loops.count;
    double *numbers =
        allocate_zeroed(blocks + 2 * loops + damage->before->blocks.count, sizeof *numbers);
    struct fit fit = {
        .balance = balance,
        .damage = damage,
        .graph = graph,
        .freedom = allocate_zeroed(blocks, 1),
        .pull = numbers,
        .trips = numbers + blocks,
        .exit_growth = numbers + blocks + loops,
        .total = numbers + blocks + 2 * loops,
    };
    bool has_loose = false;
    FOR_BLOCKS (b, graph) {
        fit.pull[b] = 1;
        fit.freedom[b] = graph->blocks.items[b].succ_count < 2 ? FIRM : find_freedom(&fit, b);
        has_loose |= fit.freedom[b] != FIRM;
        if (fit.freedom[b] == LOOSE && !graph_is_measured(graph))
            revive_arms(&fit, b);
    }
    if (has_loose) {
        fit.order = reallocate(NULL, blocks, sizeof *fit.order);
        fit.reached = graph_order(graph, NULL, fit.order);
    }
    for (int round = 0; round < MAX_ROUNDS && (has_loose || loops); round++) {
        balance_solve(balance);
        bool holds_loops = find_exit_growth(&fit);
        if (has_loose)
            find_pulls(&fit);
        if ((!has_loose && !holds_loops) || !lean_branches(&fit, holds_loops))
            break;
    }
    free(fit.order);
    free(fit.freedom);
    free(numbers);
}
