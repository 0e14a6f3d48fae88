#include "predict/decision.h"

#include <math.h>
#include <stdlib.h>

void decision_start(struct decision *decision, const struct shape *shape)
{
    size_t blocks = shape->graph->blocks.count, all = blocks + shape->graph->edges.count;
    double *chances = reallocate(NULL, all, sizeof *chances);
    for (size_t i = 0; i < all; i++)
        chances[i] = -1;
    *decision =
        (struct decision){.shape = shape, .block_chance = chances, .edge_chance = chances + blocks};
}

void decision_free(struct decision *decision)
{
    free(decision->block_chance);
}

void decision_add(struct decision *decision, const struct hints *hints, int block)
{
    double sum = 0, weights = 0;
    FOR_SUCCS (e, decision->shape->graph, block)
        if (decision->edge_chance[e] >= 0) {
            double weight = hints->probability[e] >= 0 ? hints->probability[e] : 0.5;
            sum += weight * decision->edge_chance[e];
            weights += weight;
        }
    decision->block_chance[block] = weights > 0 ? sum / weights : -1;
    decision->blocks[decision->block_count++] = block;
}

static bool leaves_inner_loop(const struct graph *graph, int e, int loop)
{
    int inner = graph->blocks.items[edge_source(graph, e)].loop;
    return inner != loop && inner != NONE && !loop_contains(graph, inner, edge_target(graph, e));
}

double decision_weigh(const struct decision *decision, double wanted, int loop, struct hints *hints)
{
    const struct shape *shape = decision->shape;
    double start = decision->block_chance[decision->blocks[decision->block_count - 1]];
    if (start <= 0 || start >= 1)
        return odds_of(wanted);
    double factor = odds_of(wanted) / odds_of(start);
    for (int i = 0; i < decision->block_count; i++) {
        int block = decision->blocks[i], first = shape_arm(shape, block, 0),
            second = shape_arm(shape, block, 1);
        if (shape_arm_count(shape, block) != 2 || hints->probability[first] >= 0 ||
            leaves_inner_loop(shape->graph, first, loop) ||
            leaves_inner_loop(shape->graph, second, loop))
            continue;
        double u = decision->edge_chance[first], v = decision->edge_chance[second];
        if (u < 0 || v < 0 || fabs(u - v) < 1e-9)
            continue;
        u = factor * u + 1 - u;
        v = factor * v + 1 - v;
        hints->probability[first] = u / (u + v);
        hints->probability[second] = v / (u + v);
    }
    return factor;
}

void decision_clear(struct decision *decision)
{
    while (decision->block_count) {
        int block = decision->blocks[--decision->block_count];
        decision->block_chance[block] = -1;
        FOR_SUCCS (e, decision->shape->graph, block)
            decision->edge_chance[e] = -1;
    }
}
