#include "predict/hints.h"

#include "predict/evaluate.h"
#include "predict/expectation.h"
#include "predict/hints_marks.h"
#include "predict/hints_merges.h"

#include <stdlib.h>

/* How far apart two terms of a condition, or two tests of one, may lie. */
enum { MAX_GAP = 24 };

struct finder {
    const struct shape *shape;
    struct hints *hints;
    struct decision decision;
    /* Reverse postorder, and each block's place in it. */
    int *order, *rank;
    int *warmth;
};

/* The end of a hinted condition: its last branch, with the arm that is hinted. */
struct condition {
    int hinted_arm, other_arm;
    /* Of the hint that its terms share; 0 for a hint on a path. */
    uint64_t key;
};

void hints_start(struct hints *hints, const struct graph *graph)
{
    size_t edges = graph->edges.count;
    *hints = (struct hints){.probability = reallocate(NULL, 2 * edges, sizeof(double))};
    hints->residual = hints->probability + edges;
    for (size_t i = 0; i < 2 * edges; i++)
        hints->probability[i] = -1;
}

void hints_free(struct hints *hints)
{
    free(hints->probability);
    free(hints->claims.items);
    free(hints->outcomes.items);
}

static void add_claim(struct finder *finder, int block, double probability, uint64_t key)
{
    struct hints *hints = finder->hints;
    bool written = key;
    FOR_SUCCS (e, finder->shape->graph, block)
        written |= abs(finder->warmth[e]) == BY_OWN_PATH;
    *ARRAY_ADD(hints->claims) =
        (struct claim){block, hints->outcomes.count, 0, probability, key, written};
}

static void add_outcome(struct hints *hints, int edge, bool claimed)
{
    *ARRAY_ADD(hints->outcomes) = (struct outcome){edge, claimed};
    hints->claims.items[hints->claims.count - 1].outcome_count++;
}

static bool is_open_two_way(const struct finder *finder, int block)
{
    return shape_arm_count(finder->shape, block) == 2 &&
           finder->hints->probability[shape_arm(finder->shape, block, 0)] < 0;
}

static bool has_statement(const struct summary *summary, int block,
                          bool (*is)(const struct statement *))
{
    FOR_STATEMENTS (statement, summary, block)
        if (is(statement))
            return true;
    return false;
}

static bool is_jump_statement(const struct statement *statement)
{
    return statement->operation == OP_MARK && statement->detail > MARK_COLD;
}

static bool is_no_expression(const struct statement *statement)
{
    return statement->operation == OP_STORE ||
           (statement->operation == OP_CALL && statement->result == NO_VALUE);
}

/* The chance that an arm of an earlier term leads to the hinted outcome, or -1 if it leaves the
   condition. Sets `*term` if it leads to a later term. */
static double term_chance(const struct finder *finder, const struct condition *condition, int e,
                          int *term)
{
    const struct shape *shape = finder->shape;
    const struct graph *graph = shape->graph;
    int end = shape_skip_empty(shape, e), hinted = shape_skip_empty(shape, condition->hinted_arm),
        other = shape_skip_empty(shape, condition->other_arm);
    /* Both outcomes may meet in one PHI, and then only the edge tells them apart. */
    bool by_edge = edge_target(graph, hinted) == edge_target(graph, other);
    int target = edge_target(graph, e);
    bool own_jump = !condition->key && graph->blocks.items[target].pred_count == 1 &&
                    has_statement(shape->summary, target, is_jump_statement);
    if (by_edge ? end == hinted : edge_target(graph, end) == edge_target(graph, hinted))
        return own_jump ? -1 : 1;
    if (by_edge ? end == other : edge_target(graph, end) == edge_target(graph, other))
        return own_jump ? -1 : 0;
    for (int steps = 0; steps < MAX_GAP && target != NONE;
         steps++, target = shape->after.parent[target]) {
        if (!condition->key && has_statement(shape->summary, target, is_no_expression))
            break;
        if (finder->decision.block_chance[target] >= 0) {
            *term = target;
            return finder->decision.block_chance[target];
        }
    }
    return -1;
}

static bool add_term(struct finder *finder, const struct condition *condition, int block)
{
    const struct shape *shape = finder->shape;
    if (!is_open_two_way(finder, block))
        return false;
    struct expected_edge expected = expected_edge(shape, block);
    if ((expected.edge == NONE ? 0 : expected.key) != condition->key)
        return false;
    int first = shape_arm(shape, block, 0), second = shape_arm(shape, block, 1), after_first = NONE,
        after_second = NONE;
    double u = term_chance(finder, condition, first, &after_first),
           v = term_chance(finder, condition, second, &after_second);
    if (u < 0 || v < 0 || after_first == after_second)
        return false;
    finder->decision.edge_chance[first] = u;
    finder->decision.edge_chance[second] = v;
    decision_add(&finder->decision, finder->hints, block);
    return true;
}

/* Gathers the && and || terms that end in this arm's branch, and hints them as one. */
static void hint_condition(struct finder *finder, int arm, double probability, uint64_t key)
{
    const struct shape *shape = finder->shape;
    struct decision *decision = &finder->decision;
    int block = edge_source(shape->graph, arm), first = shape_arm(shape, block, 0);
    struct condition condition = {arm, arm == first ? shape_arm(shape, block, 1) : first, key};
    decision->edge_chance[condition.hinted_arm] = 1;
    decision->edge_chance[condition.other_arm] = 0;
    decision_add(decision, finder->hints, block);
    int loop = shape->graph->blocks.items[block].loop;
    for (int i = finder->rank[block] - 1, gap = 0;
         i >= 0 && gap < MAX_GAP && decision->block_count < DECISION_MAX_BLOCKS; i--) {
        int earlier = finder->order[i];
        gap = shape->graph->blocks.items[earlier].loop == loop &&
                      add_term(finder, &condition, earlier)
                  ? 0
                  : gap + 1;
    }
    add_claim(finder, block, probability, key);
    for (int i = 0; i < decision->block_count; i++)
        FOR_SUCCS (e, shape->graph, decision->blocks[i])
            if (decision->edge_chance[e] == 0 || decision->edge_chance[e] == 1)
                add_outcome(finder->hints, e, decision->edge_chance[e] == 1);
    decision_weigh(decision, probability, loop, finder->hints);
    decision_clear(decision);
}

/* Likely arms share what a likely arm gets. An unlikely arm gets a tenth of an even share. */
static void hint_many_way(struct finder *finder, int block)
{
    const struct shape *shape = finder->shape;
    int arms = shape_arm_count(shape, block), hot = 0, cold = 0;
    FOR_SUCCS (e, shape->graph, block) {
        hot += shape->is_arm[e] && finder->warmth[e] > 0;
        cold += shape->is_arm[e] && finder->warmth[e] < 0;
    }
    if (hot == arms || cold == arms)
        return;
    double unlikely = (1 - LIKELY) / arms * (hot ? 1 - LIKELY : 1);
    FOR_SUCCS (e, shape->graph, block)
        if (shape->is_arm[e] && finder->warmth[e])
            finder->hints->probability[e] = finder->warmth[e] > 0 ? LIKELY / hot : unlikely;
}

/* Claims the likely arms of a switch together or, if it has none, the unlikely ones. */
static void claim_arms(struct finder *finder, int block, uint64_t key)
{
    const struct shape *shape = finder->shape;
    const double *probability = finder->hints->probability;
    double hot = 0, others = 0;
    FOR_SUCCS (e, shape->graph, block)
        if (probability[e] >= 0)
            *(key || finder->warmth[e] > 0 ? &hot : &others) += probability[e];
    if (hot + others == 0)
        return;
    add_claim(finder, block, hot > 0 ? hot : others, key);
    FOR_SUCCS (e, shape->graph, block)
        if (shape->is_arm[e])
            add_outcome(finder->hints, e,
                        probability[e] >= 0 && (key || hot == 0 || finder->warmth[e] > 0));
}

static void hint_block(struct finder *finder, int block)
{
    int first = shape_arm(finder->shape, block, 0), second = shape_arm(finder->shape, block, 1);
    if (second == NONE || finder->hints->probability[first] >= 0)
        return;
    struct expected_edge expected = expected_edge(finder->shape, block);
    if (shape_arm(finder->shape, block, 2) != NONE) {
        if (expected.edge != NONE)
            finder->hints->probability[expected.edge] = expected.probability;
        else
            hint_many_way(finder, block);
        claim_arms(finder, block, expected.edge == NONE ? 0 : expected.key);
    } else if (expected.edge != NONE) {
        hint_condition(finder, expected.edge, expected.probability, expected.key);
    } else if (finder->warmth[first] != finder->warmth[second]) {
        hint_condition(finder, finder->warmth[first] > finder->warmth[second] ? first : second,
                       LIKELY, 0);
    }
}

/* If two branches that always run together test the same thing, a hint on one holds for both. */
static void share_hint(struct finder *finder, int from, int to)
{
    const struct shape *shape = finder->shape;
    const struct summary *summary = shape->summary;
    double *probability = finder->hints->probability;
    int hinted = shape_arm(shape, from, 0), first = shape_arm(shape, to, 0);
    if (probability[hinted] < 0 || probability[first] >= 0)
        return;
    struct test a = branch_test(summary, ending(summary, from, OP_BRANCH)),
                b = branch_test(summary, ending(summary, to, OP_BRANCH));
    if (!values_alike(summary, a.left, b.left) || !values_alike(summary, a.right, b.right) ||
        (a.relation | 1) != (b.relation | 1))
        return;
    bool same_flag =
        !((shape->graph->edges.items[hinted].flags ^ shape->graph->edges.items[first].flags) &
          EDGE_IF_TRUE);
    probability[first] =
        same_flag == (a.relation == b.relation) ? probability[hinted] : 1 - probability[hinted];
    probability[shape_arm(shape, to, 1)] = 1 - probability[first];
}

static bool is_comparison(const struct shape *shape, int block)
{
    return ending(shape->summary, block, OP_BRANCH) && shape_arm_count(shape, block) == 2;
}

static void hint_repeated_tests(struct finder *finder, int block)
{
    const struct shape *shape = finder->shape;
    int above = shape->before.parent[block];
    for (int steps = 0; steps < MAX_GAP && above != NONE;
         steps++, above = shape->before.parent[above])
        if (is_comparison(shape, above) && dominates(&shape->after, block, above)) {
            share_hint(finder, block, above);
            share_hint(finder, above, block);
        }
}

void hints_find(const struct shape *shape, struct hints *hints)
{
    int blocks = shape->graph->blocks.count;
    int *order = allocate_zeroed(2 * (size_t)blocks, sizeof *order),
        count = graph_order(shape->graph, NULL, order);
    struct finder finder = {.shape = shape,
                            .hints = hints,
                            .order = order,
                            .rank = order + blocks,
                            .warmth = marks_find_warmth(shape)};
    decision_start(&finder.decision, shape);
    for (int i = 0; i < count; i++)
        finder.rank[order[i]] = i;
    /* Backwards, so that a condition is met at its last term, and what is spread spreads on. */
    for (int i = count - 1; i >= 0; i--) {
        hint_block(&finder, order[i]);
        if (is_comparison(shape, order[i]) && expected_edge(shape, order[i]).is_inner)
            merges_spread_hint(&finder.decision, finder.rank, order[i], hints);
    }
    for (int i = count - 1; i >= 0; i--) {
        if (!is_comparison(shape, order[i]))
            continue;
        hint_repeated_tests(&finder, order[i]);
        if (!is_open_two_way(&finder, order[i]))
            merges_spread_hint(&finder.decision, finder.rank, order[i], hints);
    }
    decision_free(&finder.decision);
    free(finder.warmth);
    free(order);
}
