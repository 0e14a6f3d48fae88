#include "passes/split_tests.h"

#include <math.h>

/* How far to go from GCC's halves towards terms that are equally likely to hold. */
#define ALIKENESS 0.8

/* Expansion leaves blocks that only jump on. */
static int landing(const struct graph *graph, const struct lineage *lineage, int e)
{
    int target = edge_target(graph, e);
    const struct block *block = &graph->blocks.items[target];
    bool only_jumps = block->succ_count == 1 && !lineage->descents[target].piece_count;
    return only_jumps ? edge_target(graph, block->first_succ) : target;
}

/* The run of new two-way blocks, from the source of `out` on, that can all go where it does. */
static struct split_test find_terms(const struct graph *graph, const struct lineage *lineage,
                                    int on, int out)
{
    struct split_test test = {1, {on}, {out}};
    int shared = landing(graph, lineage, out);
    for (; test.terms < SPLIT_TEST_MAX_TERMS; test.terms++) {
        int next = landing(graph, lineage, test.on[test.terms - 1]);
        const struct block *block = &graph->blocks.items[next];
        if (block->succ_count != 2 || block->pred_count != 1 || lineage->descents[next].piece_count)
            break;
        int arm = landing(graph, lineage, block->first_succ) != shared;
        if (landing(graph, lineage, block->first_succ + arm) != shared)
            break;
        test.out[test.terms] = block->first_succ + arm;
        test.on[test.terms] = block->first_succ + !arm;
    }
    return test;
}

/* Other expansions jump several times too, such as a test for NaN, and mean their probabilities. */
static bool was_halved(const struct split_test *test, const double *share, double all_hold)
{
    double reached = 1;
    for (int i = 0; i < test->terms; reached *= share[test->on[i++]]) {
        int exponent;
        double fraction = frexp(1.01 * reached * share[test->out[i]] / (1 - all_hold), &exponent);
        if (fraction < 0.5 || fraction > 0.51 || exponent > 0 || exponent < 2 - test->terms)
            return false;
    }
    return true;
}

/* By halving, since the C library's pow differs between hosts. */
static double root(double value, int degree)
{
    double low = 0;
    for (int halvings = 1; halvings <= 24; halvings++) {
        double guess = low + 1.0 / (1 << halvings), power = 1;
        for (int i = 0; i < degree; i++)
            power *= guess;
        low = power <= value ? guess : low;
    }
    return low;
}

static bool lean(struct balance *balance, const struct split_test *test)
{
    double *share = balance->share, rest = 1;
    for (int i = 0; i < test->terms; i++)
        rest *= share[test->on[i]];
    if (test->terms < 2 || rest > 0.98 || !was_halved(test, share, rest))
        return false;
    for (int i = 0; i < test->terms; i++) {
        double *holds = &share[test->on[i]];
        int left = test->terms - i;
        *holds = left == 1 ? rest : fmax(*holds + ALIKENESS * (root(rest, left) - *holds), rest);
        share[test->out[i]] = 1 - *holds;
        rest = rest > 0 ? rest / *holds : 0;
        balance->touched[edge_source(balance->graph, test->on[i])] = true;
    }
    return true;
}

struct split_test split_test_lean(struct balance *balance, const struct lineage *lineage, int block)
{
    const struct block *first = &balance->graph->blocks.items[block];
    for (int arm = 0; arm < 2 && first->succ_count == 2 && lineage->descents[block].tail == NONE;
         arm++) {
        struct split_test test =
            find_terms(balance->graph, lineage, first->first_succ + arm, first->first_succ + !arm);
        if (lean(balance, &test))
            return test;
    }
    return (struct split_test){0};
}
