#include "predict/shape.h"

#include <stdlib.h>

static void find_arms(struct shape *shape)
{
    const struct graph *graph = shape->graph;
    FOR_BLOCKS (b, graph) {
        /* Irregular edges are arms of a computed goto, but not of a call that might longjmp. */
        bool regular = ending(shape->summary, b, OP_CALL);
        FOR_SUCCS (e, graph, b)
            regular |=
                edge_is_ordinary(graph, e) && !(graph->edges.items[e].flags & EDGE_IRREGULAR);
        FOR_SUCCS (e, graph, b)
            shape->is_arm[e] = edge_is_ordinary(graph, e) &&
                               !(regular && graph->edges.items[e].flags & EDGE_IRREGULAR);
    }
}

void shape_find(struct shape *shape, const struct graph *graph, const struct summary *summary)
{
    int edges = graph->edges.count;
    bool *flags = allocate_zeroed(2 * (size_t)edges + graph->blocks.count, sizeof *flags),
         *usable = flags + edges;
    *shape = (struct shape){
        .graph = graph, .summary = summary, .is_arm = flags, .doomed = usable + edges};
    find_arms(shape);
    FOR_BLOCKS (b, graph)
        shape->doomed[b] = b != GRAPH_EXIT && shape_arm(shape, b, 0) == NONE;
    shape_mark_inevitable(shape, shape->doomed, NULL);
    FOR_EDGES (e, graph)
        usable[e] = shape->is_arm[e] &&
                    shape->doomed[edge_target(graph, e)] == shape->doomed[edge_source(graph, e)];
    dominance_forward(&shape->before, graph);
    dominance_backward(&shape->after, graph, usable);
}

void shape_free(struct shape *shape)
{
    free(shape->is_arm);
    dominance_free(&shape->before);
    dominance_free(&shape->after);
}

int shape_arm_count(const struct shape *shape, int block)
{
    int count = 0;
    FOR_SUCCS (e, shape->graph, block)
        count += shape->is_arm[e];
    return count;
}

int shape_arm(const struct shape *shape, int block, int i)
{
    FOR_SUCCS (e, shape->graph, block)
        if (shape->is_arm[e] && i-- == 0)
            return e;
    return NONE;
}

void shape_mark_inevitable(const struct shape *shape, bool *marked, const bool *barred)
{
    const struct graph *graph = shape->graph;
    int *marked_arms = allocate_zeroed(2 * (size_t)graph->blocks.count, sizeof *marked_arms);
    int *stack = marked_arms + graph->blocks.count, depth = 0;
    FOR_BLOCKS (b, graph)
        if (marked[b])
            stack[depth++] = b;
    while (depth) {
        int block = stack[--depth];
        FOR_PREDS (e, graph, block) {
            int source = edge_source(graph, e);
            if (!shape->is_arm[e] || marked[source] || (barred && barred[source]))
                continue;
            /* Counts down from the number of arms, which is found on the first visit. */
            if (!marked_arms[source])
                marked_arms[source] = shape_arm_count(shape, source);
            if (--marked_arms[source] == 0) {
                marked[source] = true;
                stack[depth++] = source;
            }
        }
    }
    free(marked_arms);
}

static bool does_nothing(const struct shape *shape, int block)
{
    FOR_STATEMENTS (statement, shape->summary, block)
        if (statement->operation != OP_MARK)
            return false;
    return shape->graph->blocks.items[block].succ_count == 1;
}

int shape_skip_empty(const struct shape *shape, int e)
{
    /* Bounded, because an empty block can be its own successor. */
    for (int steps = 0; steps < 4 && does_nothing(shape, edge_target(shape->graph, e)); steps++)
        e = shape->graph->blocks.items[edge_target(shape->graph, e)].first_succ;
    return e;
}

int shape_phi_input(const struct shape *shape, const struct statement *phi, int e)
{
    const struct block *block = &shape->graph->blocks.items[phi->block];
    const int *preds = shape->graph->preds.items + block->first_pred;
    int low = 0, high = block->pred_count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (preds[middle] < e)
            low = middle + 1;
        else
            high = middle;
    }
    return operand(shape->summary, phi, low);
}
