#include "profile/infill.h"

#include "profile/balance.h"
#include "profile/nearest_flow.h"

#include <math.h>
#include <stdlib.h>

/* Of changing a count by one. A long chain of guesses still yields to one known edge, and the entry
   count to two. */
enum { COST_GUESSED = 1, COST_KNOWN = 64, COST_ENTRIES = 96 };

static void carry_on(struct graph *graph, double entries, const struct given *given, double *flow)
{
    struct balance balance;
    double *feed = allocate_zeroed(graph->blocks.count, sizeof *feed);
    balance_start(&balance, graph);
    FOR_EDGES (e, graph)
        if (given[e].count >= 0) {
            balance.share[e] = FLOW_CUT;
            feed[edge_target(graph, e)] += given[e].count / entries;
        }
    FOR_BLOCKS (b, graph)
        flow_feed(balance.flow, b, feed[b]);
    balance_solve(&balance);
    FOR_EDGES (e, graph)
        flow[e] = given[e].count >= 0
                      ? given[e].count
                      : entries * balance.frequency[edge_source(graph, e)] * balance.share[e];
    balance_free(&balance);
    free(feed);
}

static int cost_of(const struct graph *graph, const struct given *given, int e)
{
    int ways = 0;
    if (given[e].count >= 0)
        return given[e].is_firm ? COST_KNOWN : COST_GUESSED;
    if (!edge_is_ordinary(graph, e))
        return 0;
    FOR_SUCCS (other, graph, edge_source(graph, e))
        if ((ways += edge_is_ordinary(graph, other)) > 1)
            return COST_GUESSED;
    return 0;
}

static void make_consistent(const struct graph *graph, double entries, const struct given *given,
                            double *flow)
{
    struct wish *blocks = allocate_zeroed(graph->blocks.count + graph->edges.count, sizeof *blocks);
    struct wish *edges = blocks + graph->blocks.count;
    blocks[GRAPH_ENTRY] = (struct wish){entries, COST_ENTRIES, COST_ENTRIES, 0};
    FOR_EDGES (e, graph) {
        int cost = cost_of(graph, given, e);
        edges[e] = (struct wish){fmin(flow[e], (double)COUNT_MAX), cost, cost, 0};
    }
    nearest_flow(graph, edges, blocks);
    FOR_EDGES (e, graph)
        flow[e] = edges[e].flow;
    free(blocks);
}

void infill(struct graph *graph, double entries, const struct given *given, double *flow)
{
    bool has_guesses = false;
    carry_on(graph, entries, given, flow);
    FOR_EDGES (e, graph)
        has_guesses |= cost_of(graph, given, e) == COST_GUESSED;
    if (has_guesses)
        make_consistent(graph, entries, given, flow);
}
