/* 1. The sampled blocks get the consistent counts that differ least from their samples, by the sum
      of absolute differences. That lets the majority outvote a count that is far off, as when a
      block shares a source line with a hotter one.
   2. Those counts seldom settle every edge. The predictions are scaled in proportion until they
      carry the counts from one sampled block to the next, which changes them least.
   3. Scaling only approaches the answer, so the nearest exact flow is taken.
   4. Known trip counts overrule that flow, and counts are solved from the probabilities. */
#include "profile/reconcile.h"

#include "profile/flow.h"
#include "profile/index_map.h"
#include "profile/nearest_flow.h"

#include <math.h>
#include <stdlib.h>

/* Costs of changing a count by one, chosen on the training programs. A count is more often too high
   than too low, since a block takes the highest of its lines. */
enum { COST_LOWER = 100, COST_RAISE = 190, COST_LOWER_BORROWED = 10, COST_SILENT = 80 };

/* The chance that a block which runs shows no samples however hot it is, because the profiled
   program had its code moved or merged. */
#define HIDDEN 0.03
#define LEAST_PREDICTION 1e-6
#define LARGEST_COUNT 0x1p56
enum { SCALING_ROUNDS = 30, TRIPS_ALWAYS_SHOWN = 16 };

struct work {
    struct graph *graph;
    const struct sampling *sampling;
    struct flow *flow;
    struct wish *edges, *blocks;
    /* By block. `count` is in samples, and 0 where they do not fix it. */
    double *count, *frequency;
    /* By block: its samples are taken for its own. */
    bool *trusted;
    /* By edge. */
    double *share, *scratch;
    /* The least count, in samples, of code that is known to have run. */
    double visit;
};

/* Flow may circle in a loop that nothing enters. A program cannot. */
static void demand_entries(struct work *work)
{
    const struct graph *graph = work->graph;
    bool *sampled = allocate_zeroed(graph->loops.count, sizeof *sampled);
    const struct wish a_visit = {.wanted = work->visit, .under = COST_FIXED};
    work->edges[graph->blocks.items[GRAPH_ENTRY].first_succ] = a_visit;
    FOR_BLOCKS (b, graph)
        if (work->trusted[b] && graph->blocks.items[b].loop != NONE)
            sampled[graph->blocks.items[b].loop] = true;
    for (int l = graph->loops.count - 1; l >= 0; l--) {
        int likeliest = NONE;
        FOR_PREDS (e, graph, graph->loops.items[l].header)
            if (!loop_contains(graph, l, edge_source(graph, e)) && edge_is_ordinary(graph, e) &&
                (likeliest == NONE || work->sampling->samples[edge_source(graph, e)] >
                                          work->sampling->samples[edge_source(graph, likeliest)]))
                likeliest = e;
        if (sampled[l] && likeliest != NONE)
            work->edges[likeliest] = a_visit;
    }
    free(sampled);
}

static void normalize(const struct graph *graph, int block, double *share)
{
    double sum = 0;
    FOR_SUCCS (e, graph, block)
        sum += share[e];
    FOR_SUCCS (e, graph, block)
        share[e] = sum > 0 ? share[e] / sum : 0;
}

/* The more samples an arm should have had by its prediction, the more it says that it has none.
   Before counts are settled, this gives the plain prediction. */
static void start_shares(struct work *work)
{
    const struct graph *graph = work->graph;
    FOR_BLOCKS (b, graph) {
        FOR_SUCCS (e, graph, b) {
            int target = edge_target(graph, e);
            double share = fmax(work->sampling->prediction[e], LEAST_PREDICTION);
            if (work->sampling->has_code[target] && work->sampling->samples[target] == 0)
                share *= HIDDEN + (1 - HIDDEN) / (1 + share * work->count[b]);
            work->share[e] = edge_is_ordinary(graph, e) ? share : 0;
        }
        normalize(graph, b, work->share);
    }
}

/* Samples are kept by source line, so the arm of a one-line `if`, or the start of a `for`, shows
   the count of a hotter block. GCC then copies that to all blocks which must run equally often. Of
   the blocks with one count, it is therefore taken to belong to those predicted to run most. */
static void find_trusted(struct work *work)
{
    const struct graph *graph = work->graph;
    const double *samples = work->sampling->samples, *frequency = work->frequency;
    struct index_map owners = {0};
    start_shares(work);
    flow_solve(work->flow, work->share, work->frequency);
    FOR_BLOCKS (b, graph)
        if (samples[b] > 0) {
            int *owner = index_map_at(&owners, (uint64_t)ceil(samples[b]));
            if (*owner == NONE || frequency[b] > frequency[*owner])
                *owner = b;
        }
    FOR_BLOCKS (b, graph)
        if (samples[b] > 0) {
            int owner = index_map_find(&owners, (uint64_t)ceil(samples[b]));
            work->trusted[b] = b == GRAPH_ENTRY || frequency[b] >= 0.999 * frequency[owner];
        }
    index_map_free(&owners);
}

/* 0 if they are not known. */
static double known_trips(const struct graph *graph, int l)
{
    const struct loop *loop = &graph->loops.items[l];
    return !graph->loops_stale && loop->expected_trips == loop->max_trips ? loop->max_trips : 0;
}

/* A loop that has fewer samples than trips shows that its function ran for less than one. */
static double least_visit(const struct work *work)
{
    const struct graph *graph = work->graph;
    double least = 1;
    for (int l = 0; l < graph->loops.count; l++) {
        int header = graph->loops.items[l].header;
        if (work->trusted[header] && known_trips(graph, l) > 0)
            least = fmin(least, work->sampling->samples[header] / known_trips(graph, l));
    }
    return fmax(least, fmax(1 / work->sampling->unit, 1.0 / 128));
}

static void settle_counts(struct work *work)
{
    const struct graph *graph = work->graph;
    const struct sampling *sampling = work->sampling;
    FOR_EDGES (e, graph)
        work->edges[e].over = sampling->prediction[e] < LEAST_PREDICTION ? COST_SILENT : 0;
    double most = 0;
    FOR_BLOCKS (b, graph)
        most = fmax(most, sampling->samples[b]);
    FOR_BLOCKS (b, graph) {
        double samples = sampling->samples[b];
        /* Where either of two counts could give way, the larger is noisier and feels it less. */
        int extra = samples > 0 ? ilogb(most / samples) : 0;
        int lower = work->trusted[b] ? COST_LOWER + extra : COST_LOWER_BORROWED;
        work->blocks[b] = samples > 0
                              ? (struct wish){samples, lower, COST_RAISE + extra, 0}
                              : (struct wish){.over = sampling->has_code[b] ? COST_SILENT : 0};
    }
    demand_entries(work);
    nearest_flow(graph, work->edges, work->blocks);
    FOR_BLOCKS (b, graph)
        work->count[b] = work->trusted[b] ? work->blocks[b].flow : 0;
    work->count[GRAPH_ENTRY] = fmax(work->blocks[GRAPH_ENTRY].flow, work->visit);
}

/* Lets each fixed block send out its count, and follows that as far as the next fixed blocks. */
static void spread_counts(struct work *work)
{
    const struct graph *graph = work->graph;
    double entry = work->count[GRAPH_ENTRY];
    FOR_EDGES (e, graph)
        work->scratch[e] = work->count[edge_target(graph, e)] > 0 ? 0 : work->share[e];
    flow_solve(work->flow, work->scratch, work->frequency);
    FOR_BLOCKS (b, graph)
        work->frequency[b] *= entry;
}

static double edge_flow(const struct work *work, int e)
{
    return work->frequency[edge_source(work->graph, e)] * work->share[e];
}

/* Of the flow into a block, the `part` that gets to a fixed block without going round a loop again
   should be `wanted` times the flow. */
struct pull {
    double wanted, part;
};

static void scale_block(struct work *work, int block, struct pull *pulls)
{
    const struct graph *graph = work->graph;
    struct pull sum = {0};
    FOR_SUCCS (e, graph, block) {
        sum.wanted += work->share[e] * pulls[edge_target(graph, e)].wanted;
        sum.part += work->share[e] * pulls[edge_target(graph, e)].part;
    }
    if (sum.wanted > 0) {
        FOR_SUCCS (e, graph, block) {
            struct pull pull = pulls[edge_target(graph, e)];
            work->share[e] *= pull.wanted * sum.part / sum.wanted + fmax(1 - pull.part, 0);
        }
        normalize(graph, block, work->share);
    }
    if (work->count[block] == 0)
        pulls[block] = block_has_ordinary_succ(graph, block) ? sum : (struct pull){1, 1};
}

static void scale_predictions(struct work *work)
{
    const struct graph *graph = work->graph;
    int *order = allocate_zeroed(graph->blocks.count, sizeof *order);
    int reached = graph_order(graph, work->share, order);
    struct pull *pulls = allocate_zeroed(graph->blocks.count, sizeof *pulls);
    FOR_BLOCKS (b, graph)
        if (b != GRAPH_ENTRY)
            flow_feed(work->flow, b, work->count[b] / work->count[GRAPH_ENTRY]);
    for (int round = 0; round < SCALING_ROUNDS; round++) {
        spread_counts(work);
        FOR_BLOCKS (b, graph) {
            double inflow = 1 / LARGEST_COUNT;
            FOR_PREDS (e, graph, b)
                inflow += edge_flow(work, e);
            pulls[b] = (struct pull){work->count[b] / inflow, work->count[b] > 0};
        }
        for (int i = reached - 1; i >= 0; i--)
            scale_block(work, order[i], pulls);
    }
    spread_counts(work);
    FOR_BLOCKS (b, graph)
        flow_feed(work->flow, b, 0);
    free(pulls);
    free(order);
}

static void settle_edges(struct work *work)
{
    const struct graph *graph = work->graph;
    FOR_EDGES (e, graph)
        work->edges[e] = (struct wish){fmin(edge_flow(work, e), LARGEST_COUNT), 1, 1, 0};
    FOR_BLOCKS (b, graph)
        work->blocks[b] = work->trusted[b] || b == GRAPH_ENTRY
                              ? (struct wish){work->count[b], COST_FIXED, COST_FIXED, 0}
                              : (struct wish){.wanted = fmin(work->frequency[b], LARGEST_COUNT)};
    nearest_flow(graph, work->edges, work->blocks);
}

/* Flow that circles where none enters would be multiplied by any that came. */
static void drop_unentered(struct work *work)
{
    const struct graph *graph = work->graph;
    int *order = allocate_zeroed(graph->blocks.count, sizeof *order);
    FOR_EDGES (e, graph) {
        work->scratch[e] = work->edges[e].flow;
        work->edges[e].flow = 0;
    }
    for (int i = graph_order(graph, work->scratch, order) - 1; i >= 0; i--)
        FOR_SUCCS (e, graph, order[i])
            work->edges[e].flow = work->scratch[e];
    FOR_BLOCKS (b, graph) {
        bool entered = b == GRAPH_ENTRY;
        FOR_PREDS (e, graph, b)
            entered |= work->edges[e].flow > 0;
        work->blocks[b].flow *= entered;
    }
    free(order);
}

/* Adds one visit's worth of prediction where it is missing, so that no arm counts as dead. */
static void shares_from_flows(struct work *work)
{
    const struct graph *graph = work->graph;
    FOR_BLOCKS (b, graph) {
        FOR_SUCCS (e, graph, b) {
            double flow = work->edges[e].flow;
            double least = work->visit * work->sampling->prediction[e];
            if (!probability_is_never(graph->edges.items[e].probability))
                least = fmax(least, LEAST_PREDICTION);
            work->share[e] = edge_is_ordinary(graph, e) ? fmax(flow, least) : 0;
        }
        normalize(graph, b, work->share);
    }
}

/* By loop: the one edge that leaves it, NONE if none does, or below that if several do. */
static int *find_exits(const struct work *work)
{
    const struct graph *graph = work->graph;
    int *exits = allocate_zeroed(graph->loops.count, sizeof *exits);
    for (int l = 0; l < graph->loops.count; l++)
        exits[l] = NONE;
    FOR_EDGES (e, graph)
        for (int l = graph->blocks.items[edge_source(graph, e)].loop;
             l != NONE && work->share[e] > 0 && !loop_contains(graph, l, edge_target(graph, e));
             l = graph->loops.items[l].parent)
            exits[l] = exits[l] == NONE ? e : NONE - 1;
    return exits;
}

/* Returns whether any loop's samples were wrong. */
static bool impose_trips(struct work *work)
{
    const struct graph *graph = work->graph;
    int *exits = find_exits(work);
    bool overruled = false;
    for (int l = 0; l < graph->loops.count; l++) {
        /* Counts are too coarse to show more trips than this and keep the loop's total. */
        double shown = work->blocks[graph->loops.items[l].header].flow / work->visit;
        double trips = fmin(known_trips(graph, l), fmax(shown, TRIPS_ALWAYS_SHOWN));
        if (exits[l] < 0 || trips <= 1)
            continue;
        int test = edge_source(graph, exits[l]);
        if (graph->blocks.items[test].loop != l || graph->blocks.items[test].succ_count != 2)
            continue;
        overruled |= fabs(work->share[exits[l]] * trips - 1) > 0.01;
        FOR_SUCCS (e, graph, test)
            work->share[e] = e == exits[l] ? 1 / trips : 1 - 1 / trips;
    }
    free(exits);
    return overruled;
}

/* The entry's count, in samples, that keeps the total of loop headers or of sampled blocks. */
static double entry_keeping_total(const struct work *work, bool of_loops)
{
    const struct graph *graph = work->graph;
    double flow = 0, frequency = 0;
    for (int i = 0; i < (of_loops ? graph->loops.count : graph->blocks.count); i++) {
        int b = of_loops ? graph->loops.items[i].header : i;
        if (work->count[b] > 0 || of_loops) {
            flow += work->blocks[b].flow;
            frequency += work->frequency[b];
        }
    }
    return frequency > 0 ? flow / frequency : 0;
}

static void store(struct work *work, bool overruled)
{
    struct graph *graph = work->graph;
    /* Rounding must not close a loop's way out. */
    FOR_EDGES (e, graph)
        if (work->share[e] > 0)
            work->share[e] = fmax(work->share[e], 2.0 / PROBABILITY_ONE);
    FOR_BLOCKS (b, graph)
        if (block_has_ordinary_succ(graph, b))
            block_set_probabilities(graph, b, work->share, QUALITY_SAMPLED);
    FOR_EDGES (e, graph)
        work->share[e] = edge_is_ordinary(graph, e)
                             ? probability_to_double(graph->edges.items[e].probability)
                             : 0;
    flow_solve(work->flow, work->share, work->frequency);
    double entry = fmax(entry_keeping_total(work, overruled) * work->sampling->unit, 1);
    /* The entry's count is a whole number, and later repairs solve from it. */
    entry = entry < 100 ? round(entry) : entry;
    FOR_BLOCKS (b, graph)
        graph->blocks.items[b].count =
            count_from_double(fmin(entry * work->frequency[b], LARGEST_COUNT), QUALITY_SAMPLED);
}

void reconcile(struct graph *graph, const struct sampling *sampling)
{
    size_t blocks = graph->blocks.count, edges = graph->edges.count;
    double *numbers = allocate_zeroed(2 * (blocks + edges), sizeof *numbers);
    struct wish *wishes = allocate_zeroed(blocks + edges, sizeof *wishes);
    struct work work = {.graph = graph,
                        .sampling = sampling,
                        .flow = flow_plan(graph),
                        .count = numbers,
                        .frequency = numbers + blocks,
                        .share = numbers + 2 * blocks,
                        .scratch = numbers + 2 * blocks + edges,
                        .blocks = wishes,
                        .edges = wishes + blocks};
    work.trusted = allocate_zeroed(blocks, sizeof *work.trusted);
    find_trusted(&work);
    work.visit = least_visit(&work);
    settle_counts(&work);
    start_shares(&work);
    scale_predictions(&work);
    settle_edges(&work);
    drop_unentered(&work);
    shares_from_flows(&work);
    store(&work, impose_trips(&work));
    flow_free(work.flow);
    free(wishes);
    free(work.trusted);
    free(numbers);
}
