#include "passes/trail.h"

#include <math.h>
#include <stdlib.h>

/* Lets a branch whose count has been rounded to zero still show its probabilities. */
#define LEAST_COUNT 1e-6

struct followed *trail_add(struct trail *trail, uint64_t location, double probability)
{
    struct followed *hint = ARRAY_ADD(trail->hints);
    *hint = (struct followed){.location = location, .had_branch = true};
    hint->hinted = hint->held = 1 - probability;
    return hint;
}

void trail_add_arm(struct trail *trail, int edge, bool expected)
{
    *ARRAY_ADD(trail->witnesses) =
        (struct witness){edge, trail->hints.count - 1, 1, !expected, true};
}

/* Whether `ratio` differs from the first that was seen, which is kept plus one. */
static bool is_other_ratio(double *first, double ratio)
{
    if (*first == 0)
        *first = 1 + ratio;
    return fabs(*first - 1 - ratio) > 0.001 * ratio + 1e-12;
}

struct hint_sum *trail_tally(const struct trail *trail, const struct graph *graph,
                             const double *flow)
{
    size_t hints = trail->hints.count;
    struct hint_sum *tallies = allocate_zeroed(hints, sizeof *tallies);
    double *first = allocate_zeroed(2 * hints, sizeof *first), *first_own = first + hints;
    for (int w = 0; w < trail->witnesses.count; w++) {
        const struct witness *witness = &trail->witnesses.items[w];
        const struct edge *edge = &graph->edges.items[witness->edge];
        struct hint_sum *tally = &tallies[witness->hint];
        double taken =
            flow ? flow[witness->edge]
                 : (count_to_double(graph->blocks.items[edge->source].count) + LEAST_COUNT) *
                       probability_to_double(edge->probability);
        double ratio = witness->rare / witness->all;
        tally->all += taken * witness->all;
        tally->rare += taken * witness->rare;
        tally->is_open |= is_other_ratio(&first[witness->hint], ratio);
        if (witness->own) {
            tally->own_all += taken * witness->all;
            tally->own_rare += taken * witness->rare;
            tally->has_branch |= is_other_ratio(&first_own[witness->hint], ratio);
        }
    }
    free(first);
    return tallies;
}

bool *trail_find_branches(const struct trail *trail, const struct graph *graph)
{
    bool *hinted = allocate_zeroed(graph->blocks.count, sizeof *hinted);
    for (int w = 0; w < trail->witnesses.count; w++)
        hinted[edge_source(graph, trail->witnesses.items[w].edge)] |= trail->witnesses.items[w].own;
    return hinted;
}

void trail_prune(struct trail *trail)
{
    int kept = 0;
    for (int w = 0; w < trail->witnesses.count; w++)
        if (!trail->hints.items[trail->witnesses.items[w].hint].ended)
            trail->witnesses.items[kept++] = trail->witnesses.items[w];
    trail->witnesses.count = kept;
    if (!kept)
        trail->hints.count = 0;
}

void trail_free(struct trail *trail)
{
    free(trail->hints.items);
    free(trail->witnesses.items);
    *trail = (struct trail){0};
}
