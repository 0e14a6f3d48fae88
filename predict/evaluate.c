#include "predict/evaluate.h"

/* Bounds every walk along definitions, so that a long chain cannot make prediction quadratic. */
enum { MAX_DEPTH = 8 };

int value_stripped_of(const struct summary *summary, int value, int most)
{
    for (int depth = 0; depth < most; depth++) {
        const struct statement *statement = definition(summary, value);
        if (!statement || (statement->operation != OP_CONVERT && statement->operation != OP_EXPECT))
            break;
        value = operand(summary, statement, 0);
    }
    return value;
}

int value_stripped(const struct summary *summary, int value)
{
    return value_stripped_of(summary, value, MAX_DEPTH);
}

bool values_alike(const struct summary *summary, int a, int b)
{
    a = value_stripped(summary, a);
    b = value_stripped(summary, b);
    if (a == b)
        return a != NO_VALUE;
    if (is_integer(summary, a) && is_integer(summary, b))
        return summary->values.items[a].constant == summary->values.items[b].constant;
    const struct statement *first = defined_by(summary, a, OP_LOAD),
                           *second = defined_by(summary, b, OP_LOAD);
    return first && second && first->key == second->key &&
           operand(summary, first, 0) == operand(summary, second, 0) &&
           operand(summary, first, 1) == operand(summary, second, 1);
}

static struct test test_of(const struct summary *summary, const struct statement *comparison)
{
    static const enum relation mirrored[] = {RELATION_eq,        RELATION_ne,     RELATION_gt,
                                             RELATION_le,        RELATION_lt,     RELATION_ge,
                                             RELATION_unordered, RELATION_ordered};
    int left = operand(summary, comparison, 0), right = operand(summary, comparison, 1);
    if (summary->values.items[left].form >= FORM_INTEGER)
        return (struct test){right, left, mirrored[comparison->detail]};
    return (struct test){left, right, comparison->detail};
}

struct test branch_test(const struct summary *summary, const struct statement *branch)
{
    struct test test = test_of(summary, branch);
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
        int inner = value_stripped(summary, test.left);
        const struct statement *statement = definition(summary, inner);
        const struct value *right = &summary->values.items[test.right];
        if (!statement || summary->values.items[inner].sort != SORT_boolean ||
            test.relation > RELATION_ne || right->form != FORM_INTEGER)
            break;
        bool wants_true = (test.relation == RELATION_ne) == (right->constant == 0);
        if (statement->operation == OP_COMPARE) {
            test = test_of(summary, statement);
            test.relation = wants_true ? test.relation : relation_opposite(test.relation);
        } else if (statement->operation == OP_NOT) {
            test.left = operand(summary, statement, 0);
            test.relation = relation_opposite(test.relation);
        } else {
            break;
        }
    }
    return test;
}

int value_root(const struct summary *summary, int value, bool stop_at_expect)
{
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
        const struct statement *statement = definition(summary, value);
        if (!statement)
            break;
        enum operation op = statement->operation;
        bool unary = op == OP_CONVERT || op == OP_NOT || op == OP_NEGATE ||
                     (op == OP_EXPECT && !stop_at_expect);
        bool binary = (op >= OP_ADD && op <= OP_SHIFT_RIGHT) || op == OP_COMPARE;
        if (unary || (binary && is_integer(summary, operand(summary, statement, 1))))
            value = operand(summary, statement, 0);
        else if (binary && is_integer(summary, operand(summary, statement, 0)))
            value = operand(summary, statement, 1);
        else
            break;
    }
    return value;
}

static bool holds(enum relation relation, int64_t a, int64_t b, bool is_unsigned)
{
    bool less = is_unsigned ? (uint64_t)a < (uint64_t)b : a < b;
    switch (relation & ~1) {
    case RELATION_eq: return (a == b) != (relation & 1);
    case RELATION_lt: return less != (relation & 1);
    case RELATION_gt: return (!less && a != b) != (relation & 1);
    default: return relation & 1;
    }
}

static int64_t wrapped(uint64_t bits, const struct value *type)
{
    if (type->bits >= 64 || type->bits == 0)
        return (int64_t)bits;
    uint64_t sign = (uint64_t)1 << (type->bits - 1);
    bits &= 2 * sign - 1;
    return (int64_t)(type->is_unsigned ? bits : (bits ^ sign) - sign);
}

static bool compute(const struct statement *statement, int64_t a, int64_t b, bool is_unsigned,
                    uint64_t *result)
{
    uint64_t x = a, y = b;
    switch (statement->operation) {
    case OP_CONVERT:
    case OP_EXPECT: *result = x; return true;
    case OP_ADD: *result = x + y; return true;
    case OP_SUBTRACT: *result = x - y; return true;
    case OP_MULTIPLY: *result = x * y; return true;
    case OP_AND: *result = x & y; return true;
    case OP_OR: *result = x | y; return true;
    case OP_XOR: *result = x ^ y; return true;
    case OP_NOT: *result = ~x; return true;
    case OP_NEGATE: *result = -x; return true;
    case OP_SHIFT_LEFT: *result = x << (y & 63); return true;
    case OP_SHIFT_RIGHT:
        *result = is_unsigned || a >= 0 ? x >> (y & 63) : ~(~x >> (y & 63));
        return true;
    case OP_COMPARE: *result = holds(statement->detail, a, b, is_unsigned); return true;
    case OP_DIVIDE:
    case OP_MODULO:
        if (b <= 0)
            return false;
        *result = is_unsigned ? x / y : (uint64_t)(a / b);
        if (statement->operation == OP_MODULO)
            *result = x - *result * y;
        return true;
    default: return false;
    }
}

static bool evaluate(const struct summary *summary, int value, int root, int64_t input, int depth,
                     int64_t *result)
{
    const struct value *type = &summary->values.items[value];
    if (value == root || type->form == FORM_INTEGER) {
        *result = value == root ? input : type->constant;
        return true;
    }
    const struct statement *statement = definition(summary, value);
    if (!statement || statement->operation == OP_PHI || type->sort == SORT_real ||
        depth > MAX_DEPTH)
        return false;
    int first = operand(summary, statement, 0);
    int64_t a, b = 0;
    uint64_t bits;
    if (!evaluate(summary, first, root, input, depth + 1, &a))
        return false;
    if (statement->operand_count > 1 && statement->operation != OP_EXPECT &&
        !evaluate(summary, operand(summary, statement, 1), root, input, depth + 1, &b))
        return false;
    if (!compute(statement, a, b, summary->values.items[first].is_unsigned, &bits))
        return false;
    *result = wrapped(bits, type);
    return true;
}

bool value_given(const struct summary *summary, int value, int root, int64_t input, int64_t *result)
{
    return evaluate(summary, value, root, input, 0, result);
}

int edge_given(const struct graph *graph, const struct summary *summary, int block, int root,
               int64_t input)
{
    const struct statement *branch = ending(summary, block, OP_BRANCH),
                           *choice = ending(summary, block, OP_SWITCH);
    int64_t left, right;
    if (choice && value_given(summary, operand(summary, choice, 0), root, input, &left)) {
        const struct case_range *range = &summary->cases.items[choice->index];
        while (range->low <= range->high && (left < range->low || left > range->high))
            range++;
        return range->edge;
    }
    if (!branch || !value_given(summary, operand(summary, branch, 0), root, input, &left) ||
        !value_given(summary, operand(summary, branch, 1), root, input, &right))
        return NONE;
    bool is_unsigned = summary->values.items[operand(summary, branch, 0)].is_unsigned;
    bool outcome = holds(branch->detail, left, right, is_unsigned);
    FOR_SUCCS (e, graph, block)
        if (edge_is_ordinary(graph, e) && !(graph->edges.items[e].flags & EDGE_IF_TRUE) != outcome)
            return e;
    return NONE;
}

int decision_root(const struct summary *summary, int block, bool stop_at_expect)
{
    const struct statement *branch = ending(summary, block, OP_BRANCH),
                           *choice = ending(summary, block, OP_SWITCH);
    if (choice)
        return value_root(summary, operand(summary, choice, 0), stop_at_expect);
    if (!branch)
        return NO_VALUE;
    struct test test = test_of(summary, branch);
    return is_integer(summary, test.right) ? value_root(summary, test.left, stop_at_expect)
                                           : NO_VALUE;
}
