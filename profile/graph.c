#include "profile/graph.h"

#include <stdlib.h>
#include <string.h>

void graph_clear(struct graph *graph)
{
    graph->blocks.count = graph->edges.count = graph->preds.count = 0;
    graph->loops.count = graph->mirrors.count = 0;
    graph->loops_stale = graph->frozen = false;
}

void graph_free(struct graph *graph)
{
    free(graph->blocks.items);
    free(graph->edges.items);
    free(graph->preds.items);
    free(graph->loops.items);
    free(graph->mirrors.items);
    *graph = (struct graph){0};
}

#define COPY_ARRAY(member)                                                                         \
    (ARRAY_RESIZE(copy->member, graph->member.count),                                              \
     graph->member.count ? memcpy(copy->member.items, graph->member.items,                         \
                                  graph->member.count * sizeof *graph->member.items)               \
                         : NULL)

void graph_copy(struct graph *copy, const struct graph *graph)
{
    COPY_ARRAY(blocks);
    COPY_ARRAY(edges);
    COPY_ARRAY(preds);
    COPY_ARRAY(loops);
    COPY_ARRAY(mirrors);
    copy->loops_stale = graph->loops_stale;
    copy->frozen = graph->frozen;
}

void graph_link(struct graph *graph)
{
    struct block *blocks = graph->blocks.items;
    const struct edge *edges = graph->edges.items;
    int block_count = graph->blocks.count, edge_total = graph->edges.count;
    for (int b = 0, succs = 0, preds = 0; b < block_count; b++) {
        blocks[b].first_succ = succs;
        succs += blocks[b].succ_count;
        blocks[b].first_pred = preds += blocks[b].pred_count;
    }
    ARRAY_RESIZE(graph->preds, edge_total);
    for (int e = edge_total - 1; e >= 0; e--)
        graph->preds.items[--blocks[edges[e].target].first_pred] = e;
    struct loop *loops = graph->loops.items;
    for (int l = graph->loops.count - 1; l >= 0; l--) {
        loops[l].last_inner = loops[l].last_inner > l ? loops[l].last_inner : l;
        if (loops[l].parent != NONE && loops[loops[l].parent].last_inner < loops[l].last_inner)
            loops[loops[l].parent].last_inner = loops[l].last_inner;
    }
}

bool block_exits_loop(const struct graph *graph, int block)
{
    int loop = graph->blocks.items[block].loop;
    FOR_SUCCS (e, graph, block)
        if (loop != NONE && !loop_contains(graph, loop, edge_target(graph, e)))
            return true;
    return false;
}

bool block_has_irregular_pred(const struct graph *graph, int block)
{
    FOR_PREDS (e, graph, block)
        if (graph->edges.items[e].flags & EDGE_IRREGULAR)
            return true;
    return false;
}

struct count block_inflow(const struct graph *graph, int block)
{
    struct count sum = count_never();
    FOR_PREDS (e, graph, block)
        sum = count_add(sum, edge_count(graph, e));
    return sum;
}

struct count loop_inflow(const struct graph *graph, int loop)
{
    struct count sum = count_never();
    FOR_PREDS (e, graph, graph->loops.items[loop].header)
        if (!loop_contains(graph, loop, edge_source(graph, e)))
            sum = count_add(sum, edge_count(graph, e));
    return sum;
}

void block_set_probabilities(struct graph *graph, int block, const double *weight,
                             enum quality quality)
{
    struct edge *edges = graph->edges.items;
    int heaviest = graph->blocks.items[block].first_succ;
    double total = 0;
    FOR_SUCCS (e, graph, block) {
        total += weight[e];
        heaviest = weight[e] > weight[heaviest] ? e : heaviest;
    }
    /* Rounding the running total keeps the errors of many arms from adding up. */
    struct probability rest = {PROBABILITY_ONE, QUALITY_PRECISE}, given = {0, QUALITY_PRECISE};
    double running = 0;
    FOR_SUCCS (e, graph, block) {
        if (e == heaviest)
            continue;
        bool never = probability_is_never(edges[e].probability) || !edge_is_ordinary(graph, e);
        running += weight[e] / total;
        edges[e].probability =
            weight[e] > 0 ? probability_subtract(probability_from_double(running, quality), given)
                          : (struct probability){0, never ? QUALITY_PRECISE : quality};
        given = probability_add(given, edges[e].probability);
    }
    edges[heaviest].probability = probability_subtract(rest, given);
}

int graph_order(const struct graph *graph, const double *weight, int *order)
{
    int count = graph->blocks.count, free_slot = count, depth = 0;
    /* How many of a block's edges have been tried, plus one; 0 until it is reached. */
    int *progress = allocate_zeroed(count, sizeof *progress);
    /* The stack grows from the front of `order` and the result from its back. */
    order[depth++] = GRAPH_ENTRY;
    progress[GRAPH_ENTRY] = 1;
    while (depth) {
        int b = order[depth - 1];
        const struct block *block = &graph->blocks.items[b];
        if (progress[b] > block->succ_count) {
            depth--;
            order[--free_slot] = b;
            continue;
        }
        int e = block->first_succ + progress[b]++ - 1, target = edge_target(graph, e);
        if (!progress[target] && (!weight || weight[e] > 0)) {
            progress[target] = 1;
            order[depth++] = target;
        }
    }
    free(progress);
    memmove(order, order + free_slot, (count - free_slot) * sizeof *order);
    return count - free_slot;
}
