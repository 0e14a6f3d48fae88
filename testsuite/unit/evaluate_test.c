#include "predict/evaluate.h"
#include "testsuite/unit/support/sketch.h"
#include "testsuite/unit/support/testing.h"

#include <gmp.h>

enum { ROUNDS = 5000, BRANCHING = GRAPH_EXIT + 1 };

/* One block of code, BRANCHING. */
static struct summary summary;

static const struct value boolean = {.sort = SORT_boolean, .bits = 1, .is_unsigned = true},
                          integer = {.sort = SORT_integer, .bits = 32};

static int add_value(struct value type, enum form form, int64_t constant)
{
    type.form = form;
    type.constant = constant;
    type.statement = form == FORM_RESULT ? summary.statements.count : NONE;
    *ARRAY_ADD(summary.values) = type;
    return summary.values.count - 1;
}

/* Starts a function, and returns its parameter. */
static int start(struct value type)
{
    summary.values.count = summary.statements.count = summary.operands.count = 0;
    summary.cases.count = summary.first_statement.count = 0;
    for (int b = 0; b <= BRANCHING + 1; b++)
        *ARRAY_ADD(summary.first_statement) = 0;
    add_value(type, FORM_UNKNOWN, 0);
    return add_value(type, FORM_PARAMETER, 0);
}

static int emit(struct value type, enum operation operation, enum relation relation, int a, int b)
{
    int result = add_value(type, FORM_RESULT, 0);
    *ARRAY_ADD(summary.statements) = (struct statement){.operation = operation,
                                                        .detail = relation,
                                                        .block = BRANCHING,
                                                        .result = result,
                                                        .first_operand = summary.operands.count,
                                                        .operand_count = b == NO_VALUE ? 1 : 2};
    *ARRAY_ADD(summary.operands) = a;
    *ARRAY_ADD(summary.operands) = b;
    summary.first_statement.items[BRANCHING + 1]++;
    return result;
}

static struct value random_type(void)
{
    int bits = 8 << random_below(4);
    return (struct value){.sort = SORT_integer, .bits = bits, .is_unsigned = random_below(2)};
}

/* Brings a number into a type's range, and returns it as the summary holds it. */
static int64_t wrap(mpz_t number, struct value type)
{
    mpz_fdiv_r_2exp(number, number, type.bits);
    if (type.is_unsigned || !mpz_tstbit(number, type.bits - 1))
        return (int64_t)mpz_get_ui(number);
    mpz_cdiv_r_2exp(number, number, type.bits);
    return mpz_get_si(number);
}

static int64_t draw(mpz_t number, struct value type)
{
    mpz_set_ui(number, random_up_to(UINT64_MAX - 1));
    return wrap(number, type);
}

static bool relation_holds(enum relation relation, int sign)
{
    const bool by_relation[] = {sign == 0, sign != 0, sign<0, sign >= 0, sign> 0, sign <= 0};
    return by_relation[relation];
}

/* Does one random operation with a constant to `value` in the summary, and to `number`. */
static int emit_random_step(int value, mpz_t number)
{
    static const struct {
        enum operation operation;
        void (*exact)(mpz_ptr, mpz_srcptr, mpz_srcptr);
    } binary[] = {{OP_ADD, mpz_add},       {OP_SUBTRACT, mpz_sub}, {OP_MULTIPLY, mpz_mul},
                  {OP_AND, mpz_and},       {OP_OR, mpz_ior},       {OP_XOR, mpz_xor},
                  {OP_DIVIDE, mpz_tdiv_q}, {OP_MODULO, mpz_tdiv_r}};
    struct value type = summary.values.items[value];
    mpz_t other;
    mpz_init(other);
    int64_t constant = draw(other, type);
    int choice = random_below(13), shift = random_below(type.bits), second = NO_VALUE;
    enum operation operation = OP_CONVERT;
    if (choice < 8 && (choice < 6 || constant > 0)) {
        operation = binary[choice].operation;
        second = add_value(type, FORM_INTEGER, constant);
        binary[choice].exact(number, number, other);
    } else if (choice == 8 || choice == 9) {
        operation = choice == 8 ? OP_SHIFT_LEFT : OP_SHIFT_RIGHT;
        second = add_value(integer, FORM_INTEGER, shift);
        (choice == 8 ? mpz_mul_2exp : mpz_fdiv_q_2exp)(number, number, shift);
    } else if (choice == 10 || choice == 11) {
        operation = choice == 10 ? OP_NOT : OP_NEGATE;
        (choice == 10 ? mpz_com : mpz_neg)(number, number);
    } else {
        type = random_type();
    }
    mpz_clear(other);
    wrap(number, type);
    return emit(type, operation, RELATION_eq, value, second);
}

/* BRANCHING, whose first edge is the true one. */
static struct graph fork_of(int arms)
{
    struct graph graph = sketch_empty();
    sketch_add_block(&graph);
    for (int i = 0; i < arms; i++)
        sketch_add_edge(&graph, BRANCHING, sketch_add_block(&graph), i ? 0 : EDGE_IF_TRUE);
    sketch_finish(&graph, BRANCHING);
    return graph;
}

static void arithmetic_and_branches_are_exact(void **state)
{
    (void)state;
    struct graph graph = fork_of(2);
    mpz_t number, limit;
    mpz_inits(number, limit, NULL);
    FOR_SEEDS (ROUNDS) {
        int root = start(random_type()), value = root;
        int64_t input = draw(number, summary.values.items[root]), found = 0;
        for (int steps = random_below(7); steps > 0; steps--)
            value = emit_random_step(value, number);
        struct value type = summary.values.items[value];
        assert_holds(value_given(&summary, value, root, input, &found));
        assert_holds(found == wrap(number, type));

        mpz_set(limit, number);
        int bound = add_value(type, FORM_INTEGER, random_below(4) ? draw(limit, type) : found);
        enum relation relation = random_below(RELATION_le + 1);
        emit(boolean, OP_BRANCH, relation, value, bound);
        assert_holds(decision_root(&summary, BRANCHING, false) == root);
        int edge = edge_given(&graph, &summary, BRANCHING, root, input);
        assert_holds(edge != NONE && (graph.edges.items[edge].flags == EDGE_IF_TRUE) ==
                                         relation_holds(relation, mpz_cmp(number, limit)));
    }
    mpz_clears(number, limit, NULL);
    graph_free(&graph);
}

static void a_test_is_seen_through_truth_values(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        int root = start(integer), zero = add_value(integer, FORM_INTEGER, 0);
        int input = random_below(3) - 1;
        enum relation relation = random_below(RELATION_le + 1);
        bool swapped = random_below(2), truth = relation_holds(relation, swapped ? -input : input);
        int value =
            emit(boolean, OP_COMPARE, relation, swapped ? zero : root, swapped ? root : zero);
        for (int negations = random_below(4); negations > 0; negations--, truth = !truth)
            value = emit(boolean, OP_NOT, RELATION_eq, value, NO_VALUE);
        int constant = random_below(2), against = add_value(integer, FORM_INTEGER, constant);
        value = emit(integer, OP_CONVERT, RELATION_eq, value, NO_VALUE);
        relation = random_below(2) ? RELATION_eq : RELATION_ne;
        emit(boolean, OP_BRANCH, relation, value, against);

        struct test test = branch_test(&summary, ending(&summary, BRANCHING, OP_BRANCH));
        assert_holds(test.left == root && test.right == zero);
        assert_holds(relation_holds(test.relation, input) ==
                     relation_holds(relation, truth - constant));
    }
}

static void a_switch_takes_its_range_or_the_default(void **state)
{
    (void)state;
    struct graph graph = fork_of(3);
    int root = start(integer), first = graph.blocks.items[BRANCHING].first_succ;
    emit(integer, OP_SWITCH, RELATION_eq, root, NO_VALUE);
    *ARRAY_ADD(summary.cases) = (struct case_range){-4, -2, first};
    *ARRAY_ADD(summary.cases) = (struct case_range){3, 3, first + 1};
    *ARRAY_ADD(summary.cases) = (struct case_range){1, 0, first + 2};
    for (int input = -6; input < 6; input++)
        assert_int_equal(edge_given(&graph, &summary, BRANCHING, root, input) - first,
                         input >= -4 && input <= -2 ? 0
                         : input == 3               ? 1
                                                    : 2);
    graph_free(&graph);
}

static void some_values_stay_unsettled(void **state)
{
    (void)state;
    int root = start(integer), stranger = add_value(integer, FORM_PARAMETER, 0);
    int zero = add_value(integer, FORM_INTEGER, 0);
    const int unsettled[] = {emit(integer, OP_ADD, RELATION_eq, root, stranger),
                             emit(integer, OP_DIVIDE, RELATION_eq, root, zero),
                             emit(integer, OP_PHI, RELATION_eq, root, zero),
                             emit(integer, OP_LOAD, RELATION_eq, root, NO_VALUE)};
    int64_t result;
    for (size_t i = 0; i < sizeof unsettled / sizeof *unsettled; i++)
        assert_false(value_given(&summary, unsettled[i], root, 7, &result));
}

static void a_root_may_stop_at_an_expectation(void **state)
{
    (void)state;
    int root = start(integer), one = add_value(integer, FORM_INTEGER, 1);
    int expected = emit(integer, OP_EXPECT, RELATION_eq, root, one);
    int sum = emit(integer, OP_ADD, RELATION_eq, one, expected);
    assert_int_equal(value_root(&summary, sum, false), root);
    assert_int_equal(value_root(&summary, sum, true), expected);
    assert_true(values_alike(&summary, expected, root));
    assert_false(values_alike(&summary, sum, root));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_and_branches_are_exact),
        cmocka_unit_test(a_test_is_seen_through_truth_values),
        cmocka_unit_test(a_switch_takes_its_range_or_the_default),
        cmocka_unit_test(some_values_stay_unsettled),
        cmocka_unit_test(a_root_may_stop_at_an_expectation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
