#include "tool/trace_figures.h"

#include "tool/order.h"

#include <math.h>
#include <stdlib.h>

/* Leaving out jumps without a probability would reward a compiler for losing hard ones. */
double jump_predicted_rate(const struct traced_jump *jump)
{
    return jump->predicted.probability == JUMP_MAP_UNKNOWN ? 0.5 : jump->predicted.probability;
}

double jump_true_rate(const struct traced_jump *jump)
{
    return (double)jump->taken / (double)jump->executions;
}

double jump_weighted_error(const struct traced_jump *jump)
{
    double gap = jump_predicted_rate(jump) - jump_true_rate(jump);
    return (double)jump->executions * gap * gap;
}

/* A side is 1 for mostly taken, -1 for mostly not, and 0 for exactly even. */
static double hits_when_choosing(int side, const struct traced_jump *jump)
{
    if (!side)
        return (double)jump->executions / 2;
    return (double)(side > 0 ? jump->taken : jump->executions - jump->taken);
}

struct block {
    uint64_t function;
    double predicted, executions;
};

static int by_function(const void *left, const void *right)
{
    const struct block *a = left, *b = right;
    return ORDER(a->function, b->function);
}

/* The executions that stay in place when a function's total is dealt out as predicted. */
static double executions_in_place(const struct block *blocks, int count)
{
    double predicted = 0, executions = 0, in_place = 0;
    for (int i = 0; i < count; i++) {
        predicted += blocks[i].predicted;
        executions += blocks[i].executions;
    }
    for (int i = 0; i < count && predicted > 0; i++)
        in_place += fmin(blocks[i].executions, executions * (blocks[i].predicted / predicted));
    return in_place;
}

/* Frequencies are relative to a function's entry, so each function is compared on its own. */
static double frequency_overlap(const struct traced_jumps *jumps)
{
    struct block *blocks = allocate_zeroed(jumps->mapped.count, sizeof *blocks);
    int count = 0;
    double executions = 0, in_place = 0;
    for (int i = 0; i < jumps->mapped.count; i++) {
        const struct traced_jump *jump = &jumps->mapped.items[i];
        if (jump->predicted.frequency == JUMP_MAP_UNKNOWN)
            continue;
        blocks[count++] = (struct block){jump->predicted.function, jump->predicted.frequency,
                                         (double)jump->executions};
        executions += (double)jump->executions;
    }
    qsort(blocks, count, sizeof *blocks, by_function);
    for (int first = 0, next = 0; first < count; first = next) {
        while (next < count && blocks[next].function == blocks[first].function)
            next++;
        in_place += executions_in_place(blocks + first, next - first);
    }
    free(blocks);
    return executions > 0 ? in_place / executions : NAN;
}

struct trace_figures trace_figures(const struct traced_jumps *jumps)
{
    struct trace_figures figures = {
        .jumps = jumps->mapped.count,
        .unmapped_executions = jumps->unmapped_executions,
        .overlap = frequency_overlap(jumps),
    };
    for (int i = 0; i < jumps->mapped.count; i++) {
        const struct traced_jump *jump = &jumps->mapped.items[i];
        if (!jump->executions)
            continue;
        figures.executed_jumps++;
        figures.executions += jump->executions;
        figures.taken += jump->taken;
        if (jump->predicted.probability == JUMP_MAP_UNKNOWN)
            figures.unpredicted_executions += jump->executions;

        int predicted_side = ORDER(jump_predicted_rate(jump), 0.5);
        int true_side = ORDER(jump->taken, jump->executions - jump->taken);
        if (predicted_side == true_side)
            figures.direction += (double)jump->executions;
        figures.error += jump_weighted_error(jump);
        figures.hit += hits_when_choosing(predicted_side, jump);
        figures.perfect += hits_when_choosing(true_side, jump);
    }
    double executions = (double)figures.executions;
    figures.direction /= executions;
    figures.error /= executions;
    figures.hit /= executions;
    figures.perfect /= executions;
    return figures;
}
