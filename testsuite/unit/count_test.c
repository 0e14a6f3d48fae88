#include "testsuite/unit/support/exact.h"
#include "testsuite/unit/support/testing.h"

#include <math.h>

enum { ROUNDS = 20000 };

static struct count random_count(void)
{
    uint64_t value = random_below(10) ? random_up_to(COUNT_MAX) : COUNT_UNKNOWN;
    return (struct count){value, random_quality()};
}

static void assert_result(struct count result, enum exact_operation operation, struct count a,
                          struct count b)
{
    assert_holds(count_known(result) == (count_known(a) && count_known(b)));
    if (count_known(result)) {
        assert_holds(result.value == exact_result(operation, a.value, b.value, COUNT_MAX));
        assert_holds(result.quality == (a.quality < b.quality ? a.quality : b.quality));
    }
}

static void addition_and_subtraction_saturate(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct count a = random_count(), b = random_count();
        assert_result(count_add(a, b), EXACT_ADD, a, b);
        if (count_is_never(a))
            assert_holds(count_is_never(count_subtract(a, b)));
        else
            assert_result(count_subtract(a, b), EXACT_SUBTRACT, a, b);
    }
}

static void a_probability_applies_without_overflow(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct count count = random_count();
        struct probability p = random_probability();
        struct count factor = {probability_known(p) ? p.value : COUNT_UNKNOWN, p.quality};
        if (count_is_never(count) || probability_is_never(p))
            assert_holds(count_is_never(count_apply(count, p)));
        else
            assert_result(count_apply(count, p), EXACT_APPLY, count, factor);
    }
}

static void counts_of_one_scale_compare_by_value(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        uint64_t a = random_up_to(COUNT_MAX), b = random_up_to(COUNT_MAX);
        enum quality least = random_below(2) ? QUALITY_LOCAL : QUALITY_GUESSED;
        enum order order = count_compare((struct count){a, least + random_below(4)},
                                         (struct count){b, least + random_below(4)});
        assert_holds(order == (exact_result(EXACT_SUBTRACT, a, b, 1)   ? ORDER_GREATER
                               : exact_result(EXACT_SUBTRACT, b, a, 1) ? ORDER_LESS
                                                                       : ORDER_EQUAL));
    }
}

static void comparisons_can_be_unknown(void **state)
{
    (void)state;
    const struct count local = {5, QUALITY_LOCAL}, measured = {900, QUALITY_PRECISE};
    assert_int_equal(count_compare(local, measured), ORDER_UNKNOWN);
    assert_int_equal(count_compare(measured, local), ORDER_UNKNOWN);
    assert_int_equal(count_compare(count_unknown(), measured), ORDER_UNKNOWN);
    assert_int_equal(count_compare(count_never(), count_unknown()), ORDER_UNKNOWN);
    assert_int_equal(count_compare(count_never(), local), ORDER_LESS);
    assert_int_equal(count_compare(local, count_never()), ORDER_GREATER);
}

static void conversion_from_double_saturates(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        uint64_t eighths = random_up_to(1ULL << 52);
        assert_holds(count_from_double((double)eighths / 8, QUALITY_LOCAL).value ==
                     exact_result(EXACT_APPLY, eighths, PROBABILITY_ONE / 8, COUNT_MAX));
    }
    assert_int_equal(count_from_double(1e300, QUALITY_LOCAL).value, COUNT_MAX);
    assert_int_equal(count_from_double(-1, QUALITY_LOCAL).value, 0);
    assert_int_equal(count_from_double(NAN, QUALITY_LOCAL).value, 0);
}

static void a_difference_needs_both_margins(void **state)
{
    (void)state;
    assert_false(counts_differ(0, 100));
    assert_true(counts_differ(0, 101));
    assert_false(counts_differ(1e18, 0.991e18));
    assert_true(counts_differ(1e18, 0.989e18));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addition_and_subtraction_saturate),
        cmocka_unit_test(a_probability_applies_without_overflow),
        cmocka_unit_test(counts_of_one_scale_compare_by_value),
        cmocka_unit_test(comparisons_can_be_unknown),
        cmocka_unit_test(conversion_from_double_saturates),
        cmocka_unit_test(a_difference_needs_both_margins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
