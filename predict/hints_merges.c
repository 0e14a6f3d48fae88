#include "predict/hints_merges.h"

#include "predict/evaluate.h"

/* Every case of a huge switch may lead to a PHI of its own, and each would go through all arms. */
enum { MAX_NESTING = 4, MAX_ARMS = 400 };

struct search {
    struct decision *decision;
    const int *rank;
    /* The hinted branch and its first arm, which is the outcome followed. */
    int block, arm;
    /* The PHIs being followed, outermost first, and what each inner one feeds to the one before. */
    int roots[MAX_NESTING], feeds[MAX_NESTING];
    int found[DECISION_MAX_BLOCKS], found_count;
    bool has_constant, too_large;
};

static void include(struct search *search, int block)
{
    for (int i = 0; i < search->found_count; i++)
        if (search->found[i] == block)
            return;
    if (search->found_count == DECISION_MAX_BLOCKS ||
        search->decision->shape->graph->blocks.items[block].succ_count > MAX_ARMS) {
        search->too_large = true;
        return;
    }
    search->found[search->found_count++] = block;
}

static double chance_given(struct search *search, int depth, int64_t input)
{
    const struct shape *shape = search->decision->shape;
    for (; depth > 0; depth--)
        if (!value_given(shape->summary, search->feeds[depth], search->roots[depth], input, &input))
            return 0.5;
    int taken = edge_given(shape->graph, shape->summary, search->block, search->roots[0], input);
    search->has_constant |= taken != NONE;
    return taken == NONE ? 0.5 : taken == search->arm;
}

static const struct statement *merging_phi(const struct shape *shape, int value)
{
    const struct statement *phi = defined_by(shape->summary, value, OP_PHI);
    return phi && !shape_is_header(shape, phi->block) ? phi : NULL;
}

static void follow_phi(struct search *search, const struct statement *phi, int depth, int start)
{
    const struct shape *shape = search->decision->shape;
    const struct summary *summary = shape->summary;
    int i = 0;
    search->roots[depth] = phi->result;
    FOR_PREDS (e, shape->graph, phi->block) {
        int input = operand(summary, phi, i++), source = edge_source(shape->graph, e);
        const struct statement *inner = merging_phi(shape, value_root(summary, input, false));
        if (inner && depth + 1 < MAX_NESTING && inner->block != start &&
            dominates(&shape->before, start, inner->block) &&
            dominates(&shape->after, source, inner->block) && shape_arm(shape, source, 1) == NONE) {
            search->feeds[depth + 1] = input;
            follow_phi(search, inner, depth + 1, start);
            continue;
        }
        include(search, source);
        if (search->too_large)
            return;
        int64_t constant;
        search->decision->edge_chance[e] = value_given(summary, input, NONE, 0, &constant)
                                               ? chance_given(search, depth, constant)
                                               : 0.5;
    }
}

static void sort_later_first(struct search *search)
{
    for (int i = 1; i < search->found_count; i++)
        for (int j = i;
             j > 0 && search->rank[search->found[j]] > search->rank[search->found[j - 1]]; j--) {
            int block = search->found[j];
            search->found[j] = search->found[j - 1];
            search->found[j - 1] = block;
        }
}

void merges_spread_hint(struct decision *decision, const int *rank, int block, struct hints *hints)
{
    const struct shape *shape = decision->shape;
    const struct graph *graph = shape->graph;
    const struct statement *phi = merging_phi(shape, decision_root(shape->summary, block, false));
    /* A hint that only some of the PHI's executions meet says too little about the rest. */
    if (!phi || !dominates(&shape->after, block, phi->block))
        return;
    struct search search = {
        .decision = decision, .rank = rank, .block = block, .arm = shape_arm(shape, block, 0)};
    int start = shape->before.parent[phi->block];
    follow_phi(&search, phi, 0, start);
    for (int i = 0; i < search.found_count && !search.too_large; i++)
        if (search.found[i] != start)
            FOR_PREDS (e, graph, search.found[i])
                include(&search, edge_source(graph, e));
    sort_later_first(&search);
    for (int i = 0; i < search.found_count; i++) {
        FOR_SUCCS (e, graph, search.found[i])
            if (decision->edge_chance[e] < 0 && shape->is_arm[e])
                decision->edge_chance[e] = decision->block_chance[edge_target(graph, e)];
        decision_add(decision, hints, search.found[i]);
    }
    if (search.has_constant && !search.too_large) {
        double factor = decision_weigh(decision, hints->probability[search.arm],
                                       graph->blocks.items[phi->block].loop, hints);
        hints->residual[search.arm] = factor / (1 + factor);
    }
    decision_clear(decision);
}
