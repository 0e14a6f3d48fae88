#include "testsuite/unit/support/sketch.h"

#include "testsuite/unit/support/testing.h"

#include <stdlib.h>

enum { FIRST_BLOCK = GRAPH_EXIT + 1 };

struct graph sketch_empty(void)
{
    struct graph graph = {0};
    while (graph.blocks.count < FIRST_BLOCK)
        sketch_add_block(&graph);
    return graph;
}

int sketch_add_block(struct graph *graph)
{
    int number = graph->blocks.count;
    *ARRAY_ADD(graph->blocks) = (struct block){
        .count = count_unknown(), .identity = number + 1, .number = number, .loop = NONE};
    return number;
}

void sketch_add_edge(struct graph *graph, int source, int target, unsigned flags)
{
    *ARRAY_ADD(graph->edges) = (struct edge){source, target, probability_unknown(), flags};
}

int sketch_add_nest(struct graph *graph, int size, int next)
{
    if (size == 0)
        return next;
    int head = sketch_add_block(graph), part = random_below(size), rest = size - 1 - part;
    int after = sketch_add_nest(graph, rest, next);
    switch (random_below(4)) {
    case 0: /* if-else */
        sketch_add_edge(graph, head, sketch_add_nest(graph, part / 2, after), EDGE_IF_TRUE);
        sketch_add_edge(graph, head, sketch_add_nest(graph, part - part / 2, after), 0);
        return head;
    case 1: /* while */
        sketch_add_edge(graph, head, sketch_add_nest(graph, part, head), EDGE_IF_TRUE);
        sketch_add_edge(graph, head, after, 0);
        return head;
    case 2: { /* do-while */
        int body = sketch_add_nest(graph, part, head);
        sketch_add_edge(graph, head, body, EDGE_IF_TRUE);
        sketch_add_edge(graph, head, after, 0);
        return body;
    }
    default: sketch_add_edge(graph, head, sketch_add_nest(graph, part, after), 0); return head;
    }
}

void sketch_add_jumps(struct graph *graph, int jumps, unsigned flags)
{
    int choices = graph->blocks.count - FIRST_BLOCK;
    while (jumps--) {
        int source = FIRST_BLOCK + random_below(choices);
        sketch_add_edge(graph, source, FIRST_BLOCK + random_below(choices), flags);
    }
}

static int by_ends(const void *first, const void *second)
{
    const struct edge *a = first, *b = second;
    return a->source != b->source   ? a->source - b->source
           : a->target != b->target ? a->target - b->target
                                    : (int)a->flags - (int)b->flags;
}

void sketch_finish(struct graph *graph, int first)
{
    sketch_add_edge(graph, GRAPH_ENTRY, first, 0);
    qsort(graph->edges.items, graph->edges.count, sizeof *graph->edges.items, by_ends);
    FOR_BLOCKS (b, graph)
        graph->blocks.items[b].succ_count = graph->blocks.items[b].pred_count = 0;
    FOR_EDGES (e, graph) {
        graph->blocks.items[edge_source(graph, e)].succ_count++;
        graph->blocks.items[edge_target(graph, e)].pred_count++;
    }
    graph_link(graph);
    sketch_draw_probabilities(graph);
}

void sketch_draw_probabilities(struct graph *graph)
{
    double *weight = allocate_zeroed(graph->edges.count, sizeof *weight);
    FOR_BLOCKS (b, graph) {
        double total = 0;
        FOR_SUCCS (e, graph, b) {
            total += weight[e] = edge_is_ordinary(graph, e) ? 1 + random_below(9) : 0;
            graph->edges.items[e].probability = (struct probability){0, QUALITY_PRECISE};
        }
        if (total > 0)
            block_set_probabilities(graph, b, weight, QUALITY_GUESSED);
    }
    free(weight);
}

struct graph sketch_tangled(void)
{
    static const unsigned kinds[] = {0, EDGE_THROWS, EDGE_IRREGULAR, EDGE_IMAGINARY};
    struct graph graph = sketch_empty();
    int first = sketch_add_nest(&graph, 2 + random_below(28), GRAPH_EXIT);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        sketch_add_jumps(&graph, random_below(4), kinds[i]);
    sketch_finish(&graph, first);
    return graph;
}

double *sketch_shares(const struct graph *graph)
{
    double *share = allocate_zeroed(graph->edges.count, sizeof *share);
    FOR_EDGES (e, graph)
        share[e] = probability_to_double(graph->edges.items[e].probability);
    return share;
}
