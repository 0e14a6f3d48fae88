#include "predict/model.h"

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

static inline size_t child(const struct split *splits, size_t node, const int *values)
{
    return 2 * node + 1 +
           (values[le16toh(splits[node].input)] >= (int32_t)le32toh(splits[node].threshold));
}

static inline int leaf_value(const struct leaf *leaf)
{
    return (int16_t)le16toh(leaf->value);
}

static void gather(const struct model *model, const union view *view, int *values)
{
    for (int i = 0; i < model->input_count; i++)
        values[i] = model_input_value(model->inputs[i], view);
}

static inline __attribute__((always_inline)) int64_t sum_leaves(const struct model *model,
                                                                int depth, const int *values)
{
    size_t inner = ((size_t)1 << depth) - 1;
    const struct split *splits = model->splits;
    const struct leaf *leaves = model->leaves;
    int64_t sum = 0;
    for (int tree = model->trees; tree--; splits += inner, leaves += inner + 1) {
        size_t node = 0;
#pragma GCC unroll 10
        for (int level = 0; level < depth; level++)
            node = child(splits, node, values);
        sum += leaf_value(&leaves[node - inner]);
    }
    return sum;
}

double model_probability(const struct model *model, const union view *view)
{
    /* The built-in model's. Knowing it, the compiler unrolls the way down a tree. */
    enum { USUAL_DEPTH = 7 };
    int values[MODEL_MAX_INPUTS];
    gather(model, view, values);
    int64_t sum = model->depth == USUAL_DEPTH ? sum_leaves(model, USUAL_DEPTH, values)
                                              : sum_leaves(model, model->depth, values);
    return logistic((double)sum / MODEL_LEAF_ONE);
}

/* Each step down a tree moves the mean of the leaves still in reach; its split gets the credit. */
void model_explain(const struct model *model, const union view *view, double effect[FACT_COUNT])
{
    int values[MODEL_MAX_INPUTS];
    double mean[2 << MODEL_MAX_DEPTH] = {0};
    gather(model, view, values);
    size_t inner = ((size_t)1 << model->depth) - 1;
    for (size_t tree = 0; tree < (size_t)model->trees; tree++) {
        const struct split *splits = model->splits + tree * inner;
        for (size_t node = 2 * inner + 1; node--;)
            mean[node] = node >= inner
                             ? leaf_value(&model->leaves[tree * (inner + 1) + node - inner])
                             : (mean[2 * node + 1] + mean[2 * node + 2]) / 2;
        for (size_t node = 0, next; node < inner; node = next) {
            next = child(splits, node, values);
            effect[model->inputs[le16toh(splits[node].input)].fact] +=
                (mean[next] - mean[node]) / MODEL_LEAF_ONE;
        }
    }
}
