#include "predict/hints_marks.h"

#include <stdlib.h>

enum { MAX_PATH = 8 };

static int block_warmth(const struct summary *summary, int block)
{
    int warmth = 0;
    FOR_STATEMENTS (statement, summary, block) {
        if (statement->operation == OP_MARK && statement->detail <= MARK_COLD)
            return statement->detail == MARK_HOT ? BY_OWN_PATH : -BY_OWN_PATH;
        if (statement->operation == OP_CALL &&
            summary->callees.items[statement->index].flags & CALLEE_HOT)
            warmth = BY_HOT_CALL;
    }
    return warmth;
}

/* The first hint on what is sure to run because the edge is taken. */
static int path_warmth(const struct shape *shape, const int *own, int e)
{
    int source = edge_source(shape->graph, e), b = edge_target(shape->graph, e), warmth = 0;
    for (int steps = 0; steps < MAX_PATH && b != NONE && !dominates(&shape->after, b, source);
         steps++) {
        /* A mark at the head of a loop is about entering it. */
        if (dominates(&shape->before, b, source))
            break;
        if (abs(own[b]) > abs(warmth))
            warmth = own[b];
        b = shape->after.parent[b];
    }
    return warmth;
}

int *marks_find_warmth(const struct shape *shape)
{
    const struct graph *graph = shape->graph;
    size_t blocks = graph->blocks.count;
    int *warmth = allocate_zeroed(graph->edges.count + blocks, sizeof *warmth),
        *own = warmth + graph->edges.count;
    bool *hot = allocate_zeroed(2 * blocks, sizeof *hot), *cold = hot + blocks, any = false;
    FOR_BLOCKS (b, graph) {
        own[b] = block_warmth(shape->summary, b);
        hot[b] = own[b] == BY_OWN_PATH;
        cold[b] = own[b] == -BY_OWN_PATH;
        any |= own[b] != 0;
    }
    if (any) {
        shape_mark_inevitable(shape, cold, hot);
        shape_mark_inevitable(shape, hot, cold);
    }
    for (int b = 0; any && b < graph->blocks.count; b++) {
        /* That a loop calls a hot function does not say how long it runs. */
        bool heed_calls = !block_exits_loop(graph, b);
        FOR_SUCCS (e, graph, b) {
            int target = edge_target(graph, e);
            warmth[e] = path_warmth(shape, own, e);
            if (abs(warmth[e]) < BY_ALL_PATHS && (hot[target] || cold[target]) &&
                !dominates(&shape->after, target, b) && !hot[b] && !cold[b])
                warmth[e] = hot[target] ? BY_ALL_PATHS : -BY_ALL_PATHS;
            if (warmth[e] == BY_HOT_CALL && !heed_calls)
                warmth[e] = 0;
        }
    }
    free(hot);
    return warmth;
}
