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

/* A front end computes an inner && or || into a variable, and tests that. Follows the expected
   edges of those terms to the value that they give it. */
static struct expected_edge of_inner_condition(const struct shape *shape, int block,
                                               const struct statement *phi, int *budget)
{
    struct expected_edge found = {.edge = NONE}, nothing = found;
    for (int b = shape->before.parent[block], e; b != NONE && --*budget > 0;
         b = edge_target(shape->graph, e)) {
        e = shape_arm(shape, b, 0);
        if (shape_arm(shape, b, 1) != NONE) {
            struct expected_edge term = of_block(shape, b, budget);
            if (term.edge == NONE || (found.key && term.key != found.key))
                return nothing;
            found = term;
            e = term.edge;
        }
        if (e == NONE)
            break;
        if (edge_target(shape->graph, e) != block)
            continue;
        int input = value_stripped(shape->summary, shape_phi_input(shape, phi, e));
        if (!found.key || !is_integer(shape->summary, input))
            break;
        found.edge = edge_given(shape->graph, shape->summary, block, phi->result,
                                shape->summary->values.items[input].constant);
        found.is_inner = true;
        return found;
    }
    return nothing;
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
    if (phi && phi->block == block && phi->operand_count == 2)
        return of_inner_condition(shape, block, phi, budget);
    return (struct expected_edge){.edge = NONE};
}

struct expected_edge expected_edge(const struct shape *shape, int block)
{
    int budget = MAX_STEPS;
    return of_block(shape, block, &budget);
}
