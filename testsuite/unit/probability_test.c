#include "testsuite/unit/support/exact.h"
#include "testsuite/unit/support/testing.h"

#include <math.h>

enum { ROUNDS = 20000 };

static void assert_result(struct probability result, enum exact_operation operation,
                          struct probability a, struct probability b, enum quality best)
{
    if (a.value == PROBABILITY_UNKNOWN || b.value == PROBABILITY_UNKNOWN) {
        assert_holds(!probability_known(result));
        return;
    }
    assert_holds(result.value == exact_result(operation, a.value, b.value, PROBABILITY_ONE));
    assert_holds(result.quality <= a.quality && result.quality <= b.quality);
    assert_holds(
        result.quality == best ||
        (result.quality < best && (result.quality == a.quality || result.quality == b.quality)));
}

static void sums_and_differences_saturate(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct probability a = random_probability(), b = random_probability();
        assert_result(probability_add(a, b), EXACT_ADD, a, b, QUALITY_PRECISE);
        assert_result(probability_subtract(a, b), EXACT_SUBTRACT, a, b, QUALITY_PRECISE);
    }
}

static void comparisons_follow_the_values(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct probability a = random_probability(), b = random_probability();
        enum order order = probability_compare(a, b);
        assert_holds((order == ORDER_UNKNOWN) == (!probability_known(a) || !probability_known(b)));
        if (order == ORDER_UNKNOWN)
            continue;
        assert_holds((order == ORDER_GREATER) == exact_result(EXACT_SUBTRACT, a.value, b.value, 1));
        assert_holds((order == ORDER_LESS) == exact_result(EXACT_SUBTRACT, b.value, a.value, 1));
    }
}

static void doubles_are_rounded_and_clamped(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        uint64_t fine = random_up_to(1ULL << 50);
        struct probability p = probability_from_double(ldexp((double)fine, -50), QUALITY_SAMPLED);
        assert_holds(p.value == exact_result(EXACT_APPLY, fine, 16, PROBABILITY_ONE));
        assert_holds(p.quality == QUALITY_SAMPLED);
        assert_holds(probability_from_double(probability_to_double(p), p.quality).value == p.value);
    }
    assert_int_equal(probability_from_double(-3, QUALITY_GUESSED).value, 0);
    assert_int_equal(probability_from_double(NAN, QUALITY_GUESSED).value, 0);
    assert_int_equal(probability_from_double(INFINITY, QUALITY_GUESSED).value, PROBABILITY_ONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_and_differences_saturate),
        cmocka_unit_test(comparisons_follow_the_values),
        cmocka_unit_test(doubles_are_rounded_and_clamped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
