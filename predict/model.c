#include "predict/model.h"

#include <assert.h>
#include <endian.h>

bool model_judges(const union view *view)
{
    const struct arm_facts *arm = &view->arm, *other = &view->other;
    if (view->branch.arms != 2)
        return true;
    if (!arm->exits != !other->exits)
        return arm->exits;
    if (arm->relation != other->relation)
        return arm->relation < other->relation;
    return arm->comes_first >= other->comes_first;
}

/* Not the C library's exp, whose last digit differs between hosts. */
static double logistic(double log_odds)
{
    double x = (log_odds > 30 ? -30 : log_odds < -30 ? 30 : -log_odds) / 1024;
    double power = 1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4)));
    for (int squarings = 0; squarings < 10; squarings++)
        power *= power;
    return 1 / (1 + power);
}

/* A way down a tree is kept as three times the node, which is where its split lies in units of two
   bytes. `successors` holds each input's value plus one, so that the difference is negative just if
   the split goes right, and its two top bits are then the 3 to add. */
static inline size_t descend(const struct split *splits, size_t place, const int64_t *successors)
{
    static_assert(sizeof *splits == 6, "a split is three units");
    const struct split *split = (const struct split *)((const char *)splits + 2 * place);
    int64_t gap = (int32_t)le32toh(split->threshold) - successors[le16toh(split->input)];
    return 2 * place + 3 + ((uint64_t)gap >> 62);
}

static inline int leaf_value(const struct leaf *leaf)
{
    return (int16_t)le16toh(leaf->value);
}

static void gather(const struct model *model, const union view *view, int64_t *successors)
{
    for (int i = 0; i < model->input_count; i++)
        successors[i] = (int64_t)model_input_value(model->inputs[i], view) + 1;
}

static inline __attribute__((always_inline)) int64_t
sum_leaves(const struct model *model, int depth, const int64_t *successors)
{
    size_t inner = ((size_t)1 << depth) - 1;
    const struct split *splits = model->splits;
    const struct leaf *leaves = model->leaves;
    int64_t sum = 0;
    for (int tree = model->trees; tree--; splits += inner, leaves += inner + 1) {
        size_t place = 0;
#pragma GCC unroll 10
        for (int level = 0; level < depth; level++)
            place = descend(splits, place, successors);
        sum += leaf_value(&leaves[(uint32_t)place / 3 - inner]);
    }
    return sum;
}

double model_probability(const struct model *model, const union view *view)
{
    /* The built-in model's. Knowing it, the compiler unrolls the way down a tree. */
    enum { USUAL_DEPTH = 7 };
    int64_t successors[MODEL_MAX_INPUTS];
    gather(model, view, successors);
    int64_t sum = model->depth == USUAL_DEPTH ? sum_leaves(model, USUAL_DEPTH, successors)
                                              : sum_leaves(model, model->depth, successors);
    return logistic((double)sum / MODEL_LEAF_ONE);
}

/* Each step down a tree moves the mean of the leaves still in reach; its split gets the credit. */
void model_explain(const struct model *model, const union view *view, double effect[FACT_COUNT])
{
    int64_t successors[MODEL_MAX_INPUTS];
    double mean[2 << MODEL_MAX_DEPTH] = {0};
    gather(model, view, successors);
    size_t inner = ((size_t)1 << model->depth) - 1;
    for (size_t tree = 0; tree < (size_t)model->trees; tree++) {
        const struct split *splits = model->splits + tree * inner;
        for (size_t node = 2 * inner + 1; node--;)
            mean[node] = node >= inner
                             ? leaf_value(&model->leaves[tree * (inner + 1) + node - inner])
                             : (mean[2 * node + 1] + mean[2 * node + 2]) / 2;
        for (size_t node = 0, next; node < inner; node = next) {
            next = descend(splits, 3 * node, successors) / 3;
            effect[model->inputs[le16toh(splits[node].input)].fact] +=
                (mean[next] - mean[node]) / MODEL_LEAF_ONE;
        }
    }
}
