#include "profile/balance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A number this close to what it should be is left alone, so that precise ones stay precise. */
#define CLOSE_ENOUGH 0.001

/* GCC's scale for guesses. It leaves room for inlining loops into loops. */
#define USUAL_LARGEST_COUNT 0x1p30
#define LEAST_ENTRY_COUNT 16
/* GCC adds counts without saturating. */
#define LARGEST_COUNT 0x1p56

bool block_is_dead_end(const struct graph *graph, int block)
{
    FOR_SUCCS (e, graph, block)
        if (edge_is_ordinary(graph, e) && !probability_is_never(graph->edges.items[e].probability))
            return false;
    return true;
}

void balance_normalize(struct balance *balance, int block)
{
    double sum = 0;
    FOR_SUCCS (e, balance->graph, block)
        sum += balance->share[e];
    if (sum > 0)
        FOR_SUCCS (e, balance->graph, block)
            balance->share[e] /= sum;
}

/* Gives ordinary edges to blocks that are not cold an equal share each. False if there are none. */
static bool share_evenly(struct balance *balance, int block)
{
    const struct graph *graph = balance->graph;
    bool any = false;
    FOR_SUCCS (e, graph, block)
        if (edge_is_ordinary(graph, e) && !balance->cold[edge_target(graph, e)]) {
            balance->share[e] = graph->edges.items[e].flags & EDGE_IRREGULAR ? CLOSE_ENOUGH : 1;
            any = true;
        }
    return any;
}

static void read_shares(struct balance *balance, int block)
{
    struct graph *graph = balance->graph;
    double sum = 0;
    int ordinary = 0, unknown = 0;
    FOR_SUCCS (e, graph, block) {
        struct probability *probability = &graph->edges.items[e].probability;
        if (!edge_is_ordinary(graph, e) && !probability_known(*probability))
            *probability = (struct probability){0, QUALITY_PRECISE};
        sum += balance->share[e] = probability_to_double(*probability);
        ordinary += edge_is_ordinary(graph, e);
        unknown += !probability_known(*probability);
    }
    balance->touched[block] = ordinary && (unknown || fabs(sum - 1) > CLOSE_ENOUGH);
    if (!ordinary || sum == 1) {
        if (sum > 1)
            balance_normalize(balance, block);
        return;
    }
    if (sum == 0 && !unknown)
        share_evenly(balance, block);
    FOR_SUCCS (e, graph, block)
        if (!probability_known(graph->edges.items[e].probability))
            balance->share[e] = fmax(1 - sum, 0) / unknown;
    balance_normalize(balance, block);
}

void balance_start(struct balance *balance, struct graph *graph)
{
    size_t blocks = graph->blocks.count, edges = graph->edges.count;
    double *numbers = reallocate(NULL, 2 * (blocks + edges), sizeof *numbers);
    bool *flags = allocate_zeroed(2 * blocks, sizeof *flags);
    *balance = (struct balance){
        .graph = graph,
        .flow = flow_plan(graph),
        .share = numbers,
        .scratch = numbers + edges,
        .frequency = numbers + 2 * edges,
        .retained = numbers + 2 * edges + blocks,
        .touched = flags,
        .cold = flags + blocks,
    };
    FOR_BLOCKS (b, graph) {
        balance->retained[b] = 1;
        read_shares(balance, b);
    }
}

void balance_free(struct balance *balance)
{
    flow_free(balance->flow);
    free(balance->share);
    free(balance->touched);
}

/* Takes the flow off a block's edges to cold blocks. False if it has nowhere else to go. */
static bool divert(struct balance *balance, int block)
{
    const struct graph *graph = balance->graph;
    double rest = 0;
    FOR_SUCCS (e, graph, block) {
        if (balance->cold[edge_target(graph, e)])
            balance->share[e] = 0;
        rest += balance->share[e];
    }
    balance->touched[block] = true;
    if (rest == 0 && !share_evenly(balance, block))
        return false;
    balance_normalize(balance, block);
    return true;
}

void balance_avoid_cold(struct balance *balance, bool (*may_stop)(int number))
{
    struct graph *graph = balance->graph;
    int *stack = reallocate(NULL, graph->blocks.count, sizeof *stack), depth = 0;
    FOR_BLOCKS (b, graph)
        if (balance->cold[b])
            stack[depth++] = b;
    while (depth && !balance->cold[GRAPH_ENTRY]) {
        int cold = stack[--depth];
        FOR_PREDS (e, graph, cold) {
            int source = edge_source(graph, e);
            if (balance->cold[source] || balance->share[e] == 0 || divert(balance, source))
                continue;
            if (source == GRAPH_ENTRY || !may_stop(graph->blocks.items[source].number)) {
                balance->cold[source] = true;
                stack[depth++] = source;
            }
        }
    }
    free(stack);
    /* The function does run, so if every path is cold, they are all taken as they were. */
    bool all_cold = balance->cold[GRAPH_ENTRY];
    if (all_cold)
        memset(balance->cold, 0, graph->blocks.count * sizeof *balance->cold);
    FOR_BLOCKS (b, graph) {
        if (!all_cold && !balance->cold[b])
            continue;
        bool touched = balance->touched[b];
        read_shares(balance, b);
        /* A cold block has only cold successors, which `read_shares` passes over. */
        if (touched && balance->touched[b] && block_is_dead_end(graph, b)) {
            FOR_SUCCS (e, graph, b)
                balance->share[e] = edge_is_ordinary(graph, e);
            balance_normalize(balance, b);
        }
    }
}

void balance_solve(struct balance *balance)
{
    const struct graph *graph = balance->graph;
    FOR_EDGES (e, graph)
        balance->scratch[e] = balance->share[e] * balance->retained[edge_target(graph, e)];
    flow_solve(balance->flow, balance->scratch, balance->frequency);
}

double balance_scale(const struct balance *balance)
{
    const struct graph *graph = balance->graph;
    double entry = count_to_double(graph->blocks.items[GRAPH_ENTRY].count), counts = 0,
           frequencies = 0;
    if (entry > 0)
        return entry;
    /* The entry's count has been rounded away, or scaled away under what the body still shows. */
    FOR_BLOCKS (b, graph) {
        counts += count_to_double(graph->blocks.items[b].count);
        frequencies += balance->frequency[b];
    }
    return counts / frequencies;
}

static void store_probabilities(struct balance *balance, int block)
{
    struct graph *graph = balance->graph;
    enum quality quality = QUALITY_ADJUSTED;
    double sum = 0;
    FOR_SUCCS (e, graph, block) {
        struct probability *probability = &graph->edges.items[e].probability;
        quality =
            quality_weaker(quality, probability_known(*probability) && graph_is_measured(graph)
                                        ? probability->quality
                                        : QUALITY_GUESSED);
        if (balance->share[e] == 0 && balance->cold[edge_target(graph, e)])
            *probability = (struct probability){0, QUALITY_PRECISE};
        sum += balance->share[e];
    }
    if (sum > 0)
        block_set_probabilities(graph, block, balance->share,
                                quality < QUALITY_GUESSED ? QUALITY_GUESSED : quality);
    FOR_SUCCS (e, graph, block)
        balance->share[e] = probability_to_double(graph->edges.items[e].probability);
}

/* Marks as cold just the blocks that only edges which are never taken lead to. */
static void find_cold(struct balance *balance)
{
    const struct graph *graph = balance->graph;
    int *order = reallocate(NULL, graph->blocks.count, sizeof *order);
    FOR_EDGES (e, graph)
        balance->scratch[e] = !probability_is_never(graph->edges.items[e].probability);
    memset(balance->cold, true, graph->blocks.count * sizeof *balance->cold);
    for (int i = graph_order(graph, balance->scratch, order) - 1; i >= 0; i--)
        balance->cold[order[i]] = false;
    free(order);
}

static double fresh_scale(const struct balance *balance)
{
    double largest = 1;
    FOR_BLOCKS (b, balance->graph)
        largest = fmax(largest, balance->frequency[b]);
    return round(fmax(USUAL_LARGEST_COUNT / largest, LEAST_ENTRY_COUNT));
}

/* No repair makes code much hotter than all that was measured. GCC multiplies such counts by costs,
   and crashes if that overflows. */
static double largest_allowed(const struct graph *graph)
{
    double sum = 0;
    FOR_BLOCKS (b, graph)
        sum += count_to_double(graph->blocks.items[b].count);
    return graph_is_measured(graph) ? fmin(FLOW_ENDLESS_TRIPS * sum, LARGEST_COUNT) : LARGEST_COUNT;
}

void balance_store(struct balance *balance, bool rescale)
{
    struct graph *graph = balance->graph;
    struct count entry = graph->blocks.items[GRAPH_ENTRY].count;
    FOR_BLOCKS (b, graph)
        if (balance->touched[b])
            store_probabilities(balance, b);
    balance_solve(balance);
    find_cold(balance);
    rescale = (rescale && entry.quality < QUALITY_GUESSED) || !count_known(entry);
    double scale = rescale ? fresh_scale(balance) : balance_scale(balance);
    double largest = largest_allowed(graph);
    enum quality base =
        count_known(entry) ? quality_weaker(entry.quality, QUALITY_ADJUSTED) : QUALITY_LOCAL;
    for (int b = !rescale; b < graph->blocks.count; b++) {
        struct count *count = &graph->blocks.items[b].count;
        double old = count_to_double(*count), wanted = fmin(balance->frequency[b] * scale, largest);
        /* A run may have shown a block to execute, so there only a count that was missing turns
         * cold. */
        if (balance->cold[b] && b != GRAPH_EXIT && (base < QUALITY_GUESSED || !count_known(*count)))
            *count = count_never();
        else if (!count_known(*count) ||
                 fabs(wanted - old) > fmax(rescale ? 0 : CLOSE_ENOUGH * old, 0.5))
            *count =
                count_from_double(wanted, count->quality >= QUALITY_GUESSED && count_known(*count)
                                              ? quality_weaker(base, count->quality)
                                              : base);
    }
}
