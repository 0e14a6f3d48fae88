#include "profile/endless.h"

#include <math.h>
#include <stdlib.h>

/* Collects the strongly connected component whose first block in reverse postorder is `root`, by
   Kosaraju's method, and returns its size. */
static int collect_component(const struct graph *graph, const double *share, int root, int *root_of,
                             int *members)
{
    int size = 0;
    members[size++] = root_of[root] = root;
    for (int i = 0; i < size; i++)
        FOR_PREDS (e, graph, members[i]) {
            int source = edge_source(graph, e);
            if (share[e] > 0 && root_of[source] == NONE) {
                root_of[source] = root;
                members[size++] = source;
            }
        }
    return size;
}

static bool can_be_left(const struct graph *graph, const double *share, const int *root_of,
                        const int *members, int size)
{
    for (int i = 0; i < size; i++) {
        double staying = 0;
        FOR_SUCCS (e, graph, members[i]) {
            if (root_of[edge_target(graph, e)] == members[0])
                staying += share[e];
            else if (share[e] > 0)
                return true;
        }
        if (staying < 1 - SHARE_NOISE)
            return true;
    }
    return false;
}

static void open_loop(const struct graph *graph, double *share, const int *root_of, int root,
                      double trips)
{
    double entering = 0;
    FOR_PREDS (e, graph, root)
        if (root_of[edge_source(graph, e)] != root)
            entering += count_to_double(edge_count(graph, e));
    if (entering > 0 && graph_is_measured(graph))
        trips = fmax(trips, count_to_double(graph->blocks.items[root].count) / entering);
    FOR_PREDS (e, graph, root)
        if (root_of[edge_source(graph, e)] == root)
            share[e] *= 1 - fmax(1 / trips, 2 * SHARE_NOISE);
}

void endless_loops_open(const struct graph *graph, double *share, double trips)
{
    int count = graph->blocks.count;
    int *order = allocate_zeroed(3 * (size_t)count, sizeof *order);
    int *root_of = order + count, *members = root_of + count;
    /* Blocks that no flow reaches keep root 0, and so stay out of every component. */
    int reached = graph_order(graph, share, order);
    for (int i = 0; i < reached; i++)
        root_of[order[i]] = NONE;
    for (int i = 0; i < reached; i++) {
        if (root_of[order[i]] != NONE)
            continue;
        int size = collect_component(graph, share, order[i], root_of, members);
        if (!can_be_left(graph, share, root_of, members, size))
            open_loop(graph, share, root_of, order[i], trips);
    }
    free(order);
}
