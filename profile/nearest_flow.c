/* Block b is a channel from node 2b to node 2b + 1, and whatever ends the function flows back to
   its entry. */
#include "profile/nearest_flow.h"

#include "profile/circulation.h"

#include <math.h>
#include <stdlib.h>

bool block_has_ordinary_succ(const struct graph *graph, int block)
{
    FOR_SUCCS (e, graph, block)
        if (edge_is_ordinary(graph, e))
            return true;
    return false;
}

static struct channel channel_for(const struct wish *wish, int from, int to, double grain)
{
    return (struct channel){from, to, wish->under, wish->over, llround(wish->wanted * grain), 0};
}

void nearest_flow(const struct graph *graph, struct wish *edges, struct wish *blocks)
{
    ARRAY(struct channel) channels = {0};
    double total = 1;
    FOR_EDGES (e, graph)
        total += edges[e].wanted;
    FOR_BLOCKS (b, graph)
        total += blocks[b].wanted;
    double grain = ldexp(1, (int)fmin(8, 59 - ilogb(total)));
    FOR_BLOCKS (b, graph)
        *ARRAY_ADD(channels) = channel_for(&blocks[b], 2 * b, 2 * b + 1, grain);
    FOR_EDGES (e, graph)
        *ARRAY_ADD(channels) = edge_is_ordinary(graph, e)
                                   ? channel_for(&edges[e], 2 * edge_source(graph, e) + 1,
                                                 2 * edge_target(graph, e), grain)
                                   : (struct channel){0};
    FOR_BLOCKS (b, graph)
        if (!block_has_ordinary_succ(graph, b))
            *ARRAY_ADD(channels) = (struct channel){.from = 2 * b + 1, .to = 2 * GRAPH_ENTRY};
    circulation_solve(channels.items, channels.count, 2 * graph->blocks.count);
    FOR_BLOCKS (b, graph)
        blocks[b].flow = (double)channels.items[b].flow / grain;
    FOR_EDGES (e, graph)
        edges[e].flow = (double)channels.items[graph->blocks.count + e].flow / grain;
    free(channels.items);
}
