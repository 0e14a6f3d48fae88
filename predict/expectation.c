#include "predict/expectation.h"

#include "predict/evaluate.h"

enum { MAX_DEPTH = 4, MAX_PHI_INPUTS = 8, MAX_STEPS = 200 };

struct expectation {
    bool known;
    int64_t value;
    double probability;
    uint64_t key;
};

static struct expectation expect(const struct summary *summary, int value, int depth);

/* `decisive` is the value of one operand that settles the result: 0 for & and 1 for |. */
static struct expectation of_logic(struct expectation a, struct expectation b, int64_t decisive)
{
    bool a_settles = a.known && a.value == decisive, b_settles = b.known && b.value == decisive;
    if (a_settles || b_settles)
        return a_settles && (!b_settles || a.probability >= b.probability) ? a : b;
    if (!a.known || !b.known)
        return (struct expectation){0};
    if (a.key != b.key)
        a.probability *= b.probability;
    return a;
}

/* Constant inputs are left to the branches that choose them. */
static struct expectation of_phi(const struct summary *summary, const struct statement *phi,
                                 int depth)
{
    struct expectation agreed = {0};
    for (int i = 0; i < phi->operand_count; i++) {
        if (is_integer(summary, value_root(summary, operand(summary, phi, i), true)))
            continue;
        struct expectation input = expect(summary, operand(summary, phi, i), depth);
        if (!input.known || (agreed.known && input.value != agreed.value))
            return (struct expectation){0};
        if (!agreed.known || input.probability < agreed.probability)
            agreed = input;
    }
    return agreed;
}

static struct expectation of_root(const struct summary *summary, int root, int depth)
{
    const struct statement *statement = definition(summary, root);
    if (!statement || depth > MAX_DEPTH)
        return (struct expectation){0};
    int first = operand(summary, statement, 0), second = operand(summary, statement, 1);
    switch (statement->operation) {
    case OP_EXPECT:
        if (statement->detail != MOTIVE_user || !is_integer(summary, second))
            break;
        return (struct expectation){true, summary->values.items[second].constant,
                                    statement->probability, statement->key};
    case OP_AND:
    case OP_OR:
        if (summary->values.items[root].sort != SORT_boolean)
            break;
        return of_logic(expect(summary, first, depth + 1), expect(summary, second, depth + 1),
                        statement->operation == OP_OR);
    case OP_PHI:
        if (statement->operand_count > MAX_PHI_INPUTS)
            break;
        return of_phi(summary, statement, depth + 2);
    default: break;
    }
    return (struct expectation){0};
}

static struct expectation expect(const struct summary *summary, int value, int depth)
{
    int root = value_root(summary, value, true);
    struct expectation result = of_root(summary, root, depth);
    result.known = result.known && value_given(summary, value, root, result.value, &result.value);
    return result;
}

static struct expected_edge of_block(const struct shape *shape, int block, int *budget);

/* Whether the branch nearest above each of a PHI's inputs is a term of this hint. */
static bool is_chosen_by(const struct shape *shape, const struct statement *phi, uint64_t key,
                         int *budget)
{
    FOR_PREDS (e, shape->graph, phi->block) {
        int b = edge_source(shape->graph, e);
        while (b != NONE && shape_arm(shape, b, 1) == NONE && --*budget > 0)
            b = shape->before.parent[b];
        if (b == NONE || --*budget <= 0 || of_block(shape, b, budget).key != key)
            return false;
    }
    return true;
}

/* A front end computes an inner && or || into a variable, and tests that. Follows the expected
   edges of those terms to the value that they give it. */
static struct expected_edge of_inner_condition(const struct shape *shape, int block,
                                               const struct statement *phi, int *budget)
{
    struct expected_edge found = {.edge = NONE}, nothing = found;
    for (int b = shape->before.parent[phi->block]; b != NONE && --*budget > 0;) {
        int e = shape_arm(shape, b, 0), join = shape->after.parent[b];
        if (shape_arm(shape, b, 1) != NONE) {
            struct expected_edge term = of_block(shape, b, budget);
            /* The branches of a helper that was inlined into a term. */
            if (term.edge == NONE && join != NONE && !dominates(&shape->after, join, phi->block)) {
                b = join;
                continue;
            }
            if (term.edge == NONE || (found.key && term.key != found.key))
                return nothing;
            found = term;
            e = term.edge;
        }
        if (e == NONE)
            break;
        b = edge_target(shape->graph, e);
        if (b != phi->block)
            continue;
        int input = value_stripped(shape->summary, shape_phi_input(shape, phi, e));
        if (!found.key || (phi->operand_count > 2 && !is_chosen_by(shape, phi, found.key, budget)))
            break;
        found.edge = edge_given(shape->graph, shape->summary, block, phi->result,
                                shape->summary->values.items[input].constant);
        found.is_inner = true;
        return found;
    }
    return nothing;
}

static bool merges_constants(const struct summary *summary, const struct statement *phi)
{
    for (int i = 0; i < phi->operand_count; i++)
        if (i == MAX_PHI_INPUTS ||
            !is_integer(summary, value_stripped(summary, operand(summary, phi, i))))
            return false;
    return true;
}

static struct expected_edge of_block(const struct shape *shape, int block, int *budget)
{
    int root = decision_root(shape->summary, block, true);
    struct expectation found = of_root(shape->summary, root, 0);
    if (found.known)
        return (struct expected_edge){
            edge_given(shape->graph, shape->summary, block, root, found.value), found.probability,
            found.key, false};
    const struct statement *phi = defined_by(shape->summary, root, OP_PHI);
    if (phi && dominates(&shape->after, block, phi->block) && merges_constants(shape->summary, phi))
        return of_inner_condition(shape, block, phi, budget);
    return (struct expected_edge){.edge = NONE};
}

struct expected_edge expected_edge(const struct shape *shape, int block)
{
    int budget = MAX_STEPS;
    return of_block(shape, block, &budget);
}
