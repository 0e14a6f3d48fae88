#include "passes/portable_counts.h"

#include "profile/infill.h"

#include <math.h>
#include <stdlib.h>

/* A way is dead if training passed it by this often, and prediction is against it too. */
enum { LEAST_PASSES = 100 };

struct giving {
    struct graph *graph;
    const struct trained *now;
    const struct found *found;
    bool is_sampled;
    /* By edge. */
    struct given *given;
};

/* Cases without a partner share what those of the record had, as predicted. */
static void give_ways(struct giving *giving, const struct landmark *ours,
                      const struct landmark *theirs)
{
    const struct trained *record = &giving->found->record;
    const struct way *ways = landmark_ways(giving->now, ours);
    const int *partner = giving->found->match.way + ours->first_way;
    const struct edge *edges = giving->graph->edges.items;
    double left = landmark_runs(record, theirs), predicted = 1e-12;
    for (int w = 0; w < ours->way_count; w++)
        if (partner[w] == NONE)
            predicted += probability_to_double(edges[ways[w].edge].probability);
        else
            left -= record->ways.items[partner[w]].count;
    for (int w = 0; w < ours->way_count; w++) {
        double share = probability_to_double(edges[ways[w].edge].probability) / predicted;
        giving->given[ways[w].edge] =
            partner[w] == NONE ? (struct given){fmax(left, 0) * share, false}
                               : (struct given){record->ways.items[partner[w]].count, true};
    }
}

static void set_probabilities(const struct giving *giving, int block, const double *flow,
                              enum quality quality)
{
    struct graph *graph = giving->graph;
    double runs = 0;
    FOR_SUCCS (e, graph, block)
        runs += flow[e];
    if (runs < 0.5 || graph->blocks.items[block].succ_count < 2)
        return;
    FOR_SUCCS (e, graph, block) {
        struct probability *probability = &graph->edges.items[e].probability;
        const struct given *given = &giving->given[e];
        if (given->is_firm && !given->count && !flow[e] && runs >= LEAST_PASSES &&
            probability_to_double(*probability) < 0.5 && !giving->is_sampled)
            *probability = (struct probability){0, QUALITY_PRECISE};
        else if (!flow[e] && !probability_is_never(*probability))
            quality = QUALITY_ADJUSTED;
    }
    block_set_probabilities(graph, block, flow, quality);
}

static void set_counts(struct graph *graph, double entries, const double *flow,
                       enum quality quality)
{
    int *order = reallocate(NULL, graph->blocks.count, sizeof *order);
    double *open = reallocate(NULL, graph->edges.count, sizeof *open);
    FOR_EDGES (e, graph)
        open[e] = !probability_is_never(graph->edges.items[e].probability);
    FOR_BLOCKS (b, graph)
        graph->blocks.items[b].count = count_never();
    for (int i = graph_order(graph, open, order) - 1; i >= 0; i--)
        graph->blocks.items[order[i]].count = count_from_double(0, QUALITY_GUESSED);
    FOR_BLOCKS (b, graph) {
        double in = 0, out = 0;
        FOR_PREDS (e, graph, b)
            in += flow[e];
        FOR_SUCCS (e, graph, b)
            out += flow[e];
        double runs = fmin(out >= 0.5         ? out
                           : b == GRAPH_ENTRY ? entries
                                              : in,
                           PORTABLE_LARGEST_COUNT);
        if (runs >= 0.5)
            graph->blocks.items[b].count = count_from_double(runs, quality);
    }
    free(open);
    free(order);
}

/* The count of a loop in which nothing matched is a guess. As with an unreached loop, the compiler
   must not take trips from it, or hold it against the threshold for hot code. */
static void mark_guessed_loops(struct graph *graph, const struct given *given)
{
    bool *is_known = allocate_zeroed(graph->loops.count + 1, sizeof *is_known);
    FOR_EDGES (e, graph)
        is_known[graph->blocks.items[edge_source(graph, e)].loop + 1] |= given[e].is_firm;
    for (int l = graph->loops.count - 1; l >= 0; l--)
        is_known[graph->loops.items[l].parent + 1] |= is_known[l + 1];
    FOR_BLOCKS (b, graph) {
        struct block *block = &graph->blocks.items[b];
        if (block->loop != NONE && !is_known[block->loop + 1] && block->count.value)
            block->count.quality = QUALITY_GUESSED;
    }
    free(is_known);
}

static bool has_those_counts(const struct graph *graph, const double *flow)
{
    FOR_EDGES (e, graph) {
        double old = count_to_double(edge_count(graph, e));
        double runs = count_to_double(graph->blocks.items[edge_source(graph, e)].count);
        if (fabs(old - flow[e]) > 1 + 0.01 * runs)
            return false;
    }
    return graph_is_measured(graph);
}

bool portable_counts_give(struct graph *graph, const struct trained *now, const struct found *found,
                          bool is_sampled, bool keeps_right_ones)
{
    double entries = found->record.entries;
    double *flow = reallocate(NULL, graph->edges.count, sizeof *flow);
    struct given *given = reallocate(NULL, graph->edges.count, sizeof *given);
    struct giving giving = {graph, now, found, is_sampled, given};
    FOR_EDGES (e, graph)
        given[e] = (struct given){-1, false};
    for (int i = 0; i < now->landmarks.count; i++)
        if (found_partner(found, i))
            give_ways(&giving, &now->landmarks.items[i], found_partner(found, i));
    infill(graph, entries, given, flow);
    bool changes = !keeps_right_ones || !has_those_counts(graph, flow);
    if (changes) {
        enum quality quality =
            found->match.exact && !is_sampled ? QUALITY_PRECISE : QUALITY_ADJUSTED;
        FOR_BLOCKS (b, graph)
            set_probabilities(&giving, b, flow, quality);
        set_counts(graph, entries, flow, quality);
        mark_guessed_loops(graph, given);
    }
    free(given);
    free(flow);
    return changes;
}
