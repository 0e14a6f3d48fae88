#include "passes/steer.h"

#include "passes/change.h"
#include "passes/options.h"
#include "passes/sizes.h"
#include "profile/dominance.h"

#include <math.h>
#include <stdlib.h>

/* How far past the compiler's limit a frequency is put, so that later passes leave it there. */
#define MARGIN 4
/* The least and the most that an edge is given to warm what lies beyond it. */
#define LEAST_SHARE 1e-6
#define MOST_SHARE 0.95
enum { MAX_ROUNDS = 28 };

static bool is_allowed;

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
    change_remember();
    FOR_SUCCS (e, graph, block)
        if (!obstacle && edge_is_ordinary(graph, e) &&
            (e == edge ? probability > 0 : rest_is_cold && probability < 1))
            obstacle = change_thaw(graph, edge_target(graph, e));
    struct change change;
    change_start(&change, graph);
    change_set_share(&change, edge, probability);
    return change_finish(steering.function, &change, NULL, obstacle);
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
                change_set_share(change, e, least);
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
            change_set_share(change, e,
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
    change_remember();
    int *by = find_paths(graph), last = scope == SCOPE_EDGE ? index : by[first_block(graph, &goal)];
    if (last == NONE || !edge_is_ordinary(graph, last) ||
        (by[edge_source(graph, last)] == NONE && edge_source(graph, last) != GRAPH_ENTRY))
        obstacle = "it is reached only by an exception, or is the function's entry";
    for (int e = last; level < now && !obstacle && e != NONE; e = by[edge_source(graph, e)])
        obstacle = change_thaw(graph, edge_target(graph, e));
    double limit = sizes_hot_frequency(graph);
    struct change change;
    change_start(&change, graph);
    if (level < now && !obstacle)
        warm(&change, &goal, by, last, level == LEVEL_NO ? MARGIN * limit : LEAST_SHARE * limit);
    if (level != LEVEL_NO && !obstacle)
        obstacle = cool(&change, &goal, level == LEVEL_MAX ? 0 : limit / MARGIN);
    free(by);
    return change_finish(steering.function, &change, &goal, obstacle);
}

void steer_to_local(struct steering steering)
{
    struct graph *graph = steering.graph;
    change_remember();
    change_thaw(graph, GRAPH_ENTRY);
    FOR_BLOCKS (b, graph) {
        struct count *count = &graph->blocks.items[b].count;
        if (count_known(*count) && !count_is_never(*count))
            count->quality = QUALITY_LOCAL;
    }
    struct change change;
    change_start(&change, graph);
    balance_store(&change.balance, true);
    change_finish(steering.function, &change, NULL, NULL);
}
