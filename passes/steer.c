#include "passes/steer.h"

#include "passes/hold.h"
#include "passes/options.h"
#include "passes/origins.h"
#include "passes/restore.h"
#include "passes/sites.h"
#include "passes/sizes.h"
#include "profile/dominance.h"
#include "profile/index_map.h"

#include <math.h>
#include <stdlib.h>

/* How far past the compiler's limit a frequency is put, so that later passes leave it there. */
#define MARGIN 4
/* The least and the most that an edge is given to warm what lies beyond it. */
#define LEAST_SHARE 1e-6
#define MOST_SHARE 0.95
/* The compiler keeps no guesses for code that it takes never to run, so these stand in. */
#define USUAL_TRIPS 9
#define DEAD_END_WEIGHT 0.0004
enum { MAX_ROUNDS = 28 };

struct change {
    struct graph *graph;
    struct balance balance;
    /* By block. */
    bool *moved;
};

static bool is_allowed;
static struct graph before;

void steer_allow(void)
{
    is_allowed = true;
}

const char *steer_obstacle(const struct graph *graph)
{
    if (options.observe)
        return "odds only observes";
    if (host->state() != PROFILE_STATE_PRESENT)
        return "the function has no profile, or none yet";
    if (!is_allowed)
        return "the profile is not final before ODDS_ESTIMATED";
    return graph->frozen ? "interprocedural decisions rest on this profile until ODDS_INLINED"
                         : NULL;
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

/* Makes a block that never runs, and all such that follow it, into ones that run no times. */
static const char *thaw(struct graph *graph, int start)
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

static void start(struct change *change, struct graph *graph)
{
    change->graph = graph;
    change->moved = allocate_zeroed(graph->blocks.count, sizeof *change->moved);
    restore_start(&change->balance, graph);
}

/* The other arms keep their proportions. */
static void set_share(struct change *change, int edge, double share)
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

/* What the compiler should answer afterwards, if anything. */
struct goal {
    enum size_scope scope;
    int index;
    enum size_level level;
};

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

/* Stores the change unless there is an obstacle. */
static const char *finish(struct watched *function, struct change *change, const struct goal *goal,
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

const char *steer_probability(struct steering steering, int edge, double probability)
{
    struct graph *graph = steering.graph;
    const char *obstacle = steer_obstacle(graph);
    int block = edge_source(graph, edge), others = 0;
    bool rest_is_cold = true;
    FOR_SUCCS (e, graph, block)
        if (e != edge && edge_is_ordinary(graph, e)) {
            others++;
            rest_is_cold &= count_is_never(graph->blocks.items[edge_target(graph, e)].count);
        }
    if (obstacle)
        return obstacle;
    if (!(probability >= 0 && probability <= 1))
        return "a probability lies between 0 and 1";
    if (!others || !edge_is_ordinary(graph, edge))
        return "the edge is not an arm of a branch";
    if (count_is_never(graph->blocks.items[block].count))
        return "GCC takes the branch never to run";
    host->read_graph(&before);
    FOR_SUCCS (e, graph, block)
        if (!obstacle && edge_is_ordinary(graph, e) &&
            (e == edge ? probability > 0 : rest_is_cold && probability < 1))
            obstacle = thaw(graph, edge_target(graph, e));
    struct change change;
    start(&change, graph);
    set_share(&change, edge, probability);
    return finish(steering.function, &change, NULL, obstacle);
}

/* By block: the last edge of a shortest ordinary path from the entry, or NONE. */
static int *find_paths(const struct graph *graph)
{
    int *by = reallocate(NULL, 2 * (size_t)graph->blocks.count, sizeof *by);
    int *queue = by + graph->blocks.count, queued = 0;
    FOR_BLOCKS (b, graph)
        by[b] = NONE;
    queue[queued++] = GRAPH_ENTRY;
    for (int i = 0; i < queued; i++)
        FOR_SUCCS (e, graph, queue[i])
            if (edge_is_ordinary(graph, e) && by[edge_target(graph, e)] == NONE)
                by[queue[queued++] = edge_target(graph, e)] = e;
    return by;
}

static int first_block(const struct graph *graph, const struct goal *goal)
{
    return goal->scope == SCOPE_EDGE   ? edge_source(graph, goal->index)
           : goal->scope >= SCOPE_LOOP ? graph->loops.items[goal->index].header
                                       : goal->index;
}

static double solve_for(struct change *change, const struct goal *goal)
{
    const struct graph *graph = change->graph;
    struct balance *balance = &change->balance;
    balance_solve(balance);
    double frequency = balance->frequency[first_block(graph, goal)];
    if (goal->scope == SCOPE_EDGE)
        return frequency * balance->share[goal->index];
    /* A nest is as hot as its hottest loop. */
    if (goal->scope == SCOPE_NEST)
        for (int l = goal->index; l <= graph->loops.items[goal->index].last_inner; l++)
            frequency = fmax(frequency, balance->frequency[graph->loops.items[l].header]);
    return frequency;
}

/* Lifts the least likely edges of one path, which disturbs the rest least. */
static void warm(struct change *change, const struct goal *goal, const int *by, int last,
                 double wanted)
{
    double least = LEAST_SHARE;
    for (int round = 0; round < MAX_ROUNDS && solve_for(change, goal) < wanted; round++) {
        for (int e = last; e != NONE; e = by[edge_source(change->graph, e)])
            if (change->balance.share[e] < least)
                set_share(change, e, least);
        least = fmin(least < 0.25 ? 2 * least : (1 + least) / 2, MOST_SHARE);
    }
}

/* Marks the edges that commit control to reaching the goal. False if the entry does that. */
static bool find_gates(const struct change *change, const struct goal *goal, bool *is_gate)
{
    const struct graph *graph = change->graph;
    if (goal->scope == SCOPE_EDGE && change->balance.share[goal->index] < 1)
        return is_gate[goal->index] = true;
    int block = first_block(graph, goal);
    struct dominance ahead, behind;
    FOR_EDGES (e, graph)
        is_gate[e] = change->balance.share[e] > 0;
    dominance_backward(&behind, graph, is_gate);
    dominance_forward(&ahead, graph);
    FOR_EDGES (e, graph)
        is_gate[e] = is_gate[e] && dominates(&behind, block, edge_target(graph, e)) &&
                     !dominates(&behind, block, edge_source(graph, e)) &&
                     !dominates(&ahead, block, edge_source(graph, e));
    bool is_avoidable = !dominates(&behind, block, GRAPH_ENTRY);
    dominance_free(&ahead);
    dominance_free(&behind);
    return is_avoidable;
}

static const char *cool(struct change *change, const struct goal *goal, double wanted)
{
    struct graph *graph = change->graph;
    bool *is_gate = allocate_zeroed(graph->edges.count, sizeof *is_gate);
    bool is_avoidable = find_gates(change, goal, is_gate);
    for (int round = 0; is_avoidable && round < (wanted > 0 ? MAX_ROUNDS : 1); round++) {
        double frequency = solve_for(change, goal);
        if (wanted > 0 && frequency <= wanted)
            break;
        FOR_EDGES (e, graph) {
            if (!is_gate[e])
                continue;
            set_share(change, e,
                      wanted > 0 ? change->balance.share[e] * 0.9 * wanted / frequency : 0);
            if (wanted == 0)
                graph->edges.items[e].probability = (struct probability){0, QUALITY_PRECISE};
        }
    }
    free(is_gate);
    return is_avoidable ? NULL : "it runs at every call, so only the whole function can be set";
}

const char *steer_level(struct steering steering, enum size_scope scope, int index,
                        enum size_level level)
{
    struct graph *graph = steering.graph;
    struct goal goal = {scope, index, level};
    enum size_level now = host->sizes->level(graph, scope, index);
    const char *obstacle = steer_obstacle(graph);
    if (obstacle || now == level)
        return obstacle;
    if (level < host->sizes->level(graph, SCOPE_FUNCTION, NONE))
        return "no part can have a lower level than its function; set that first";
    host->read_graph(&before);
    int *by = find_paths(graph), last = scope == SCOPE_EDGE ? index : by[first_block(graph, &goal)];
    if (last == NONE || !edge_is_ordinary(graph, last) ||
        (by[edge_source(graph, last)] == NONE && edge_source(graph, last) != GRAPH_ENTRY))
        obstacle = "it is reached only by an exception, or is the function's entry";
    for (int e = last; level < now && !obstacle && e != NONE; e = by[edge_source(graph, e)])
        obstacle = thaw(graph, edge_target(graph, e));
    double limit = sizes_hot_frequency(graph);
    struct change change;
    start(&change, graph);
    if (level < now && !obstacle)
        warm(&change, &goal, by, last, level == LEVEL_NO ? MARGIN * limit : LEAST_SHARE * limit);
    if (level != LEVEL_NO && !obstacle)
        obstacle = cool(&change, &goal, level == LEVEL_MAX ? 0 : limit / MARGIN);
    free(by);
    return finish(steering.function, &change, &goal, obstacle);
}

void steer_to_local(struct steering steering)
{
    struct graph *graph = steering.graph;
    host->read_graph(&before);
    thaw(graph, GRAPH_ENTRY);
    FOR_BLOCKS (b, graph) {
        struct count *count = &graph->blocks.items[b].count;
        if (count_known(*count) && !count_is_never(*count))
            count->quality = QUALITY_LOCAL;
    }
    struct change change;
    start(&change, graph);
    balance_store(&change.balance, true);
    finish(steering.function, &change, NULL, NULL);
}
