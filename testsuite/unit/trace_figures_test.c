#include "tool/trace_figures.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define FIGURES(array) trace_figures(&(struct traced_jumps){.mapped = {array, COUNT(array), 0}})
#define assert_near(value, expected) assert_float_equal(value, expected, 1e-6)

static struct traced_jump jump(uint64_t executions, double predicted, double true_rate)
{
    return (struct traced_jump){
        .predicted = {.probability = predicted, .frequency = JUMP_MAP_UNKNOWN},
        .executions = executions,
        .taken = (uint64_t)llround((double)executions * true_rate),
    };
}

static struct traced_jump block(uint64_t function, double frequency, uint64_t executions)
{
    return (struct traced_jump){.predicted = {.function = function, .frequency = frequency},
                                .executions = executions};
}

static void worked_example(void **state)
{
    (void)state;
    struct traced_jump jumps[] = {
        jump(320, .951, .855), jump(2100, .499, .222), jump(5623, .040, .111), jump(60, .5, .5),
        jump(250, .333, .667), jump(89, .5, .501),     jump(140, .003, .734),
    };
    struct trace_figures figures = FIGURES(jumps);
    assert_int_equal(figures.executions, 8582);
    assert_int_equal(lround(1000 * figures.direction), 944);
    assert_int_equal(lround(1000 * figures.error), 34);
}

static void hit_rates_count_executions(void **state)
{
    (void)state;
    struct traced_jump jumps[] = {jump(100, .9, .8), jump(300, .9, .1), jump(0, .9, 0)};
    struct trace_figures figures = FIGURES(jumps);
    assert_near(figures.hit, (80 + 30) / 400.0);
    assert_near(figures.perfect, (80 + 270) / 400.0);
    assert_int_equal(figures.taken, 110);
    assert_int_equal(figures.jumps, 3);
    assert_int_equal(figures.executed_jumps, 2);
}

static void even_matches_only_even(void **state)
{
    (void)state;
    struct traced_jump jumps[] = {jump(10, .5, .5), jump(30, .5, .9), jump(60, .51, .5)};
    struct trace_figures figures = FIGURES(jumps);
    assert_near(figures.direction, .1);
    assert_near(figures.hit, .5);
}

static void missing_probability_is_scored_as_even(void **state)
{
    (void)state;
    struct traced_jump jumps[] = {jump(10, JUMP_MAP_UNKNOWN, 1), jump(10, 1, 1)};
    struct trace_figures figures = FIGURES(jumps);
    assert_int_equal(figures.unpredicted_executions, 10);
    assert_near(figures.error, .125);
    assert_near(figures.hit, .75);
    assert_true(isnan(figures.overlap));
}

static void overlap_ignores_how_often_a_function_is_called(void **state)
{
    (void)state;
    struct traced_jump jumps[] = {block(1, 1, 7), block(2, 1, 1000), block(1, 10, 70),
                                  block(2, .5, 500), block(3, 1, 0)};
    assert_near(FIGURES(jumps).overlap, 1);
}

static void overlap_weighs_functions_by_executions(void **state)
{
    (void)state;
    struct traced_jump jumps[] = {block(1, 1, 100), block(1, 3, 0), block(2, 1, 300),
                                  block(3, 0, 100), block(4, JUMP_MAP_UNKNOWN, 999)};
    assert_near(FIGURES(jumps).overlap, (25 + 300 + 0) / 500.0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worked_example),
        cmocka_unit_test(hit_rates_count_executions),
        cmocka_unit_test(even_matches_only_even),
        cmocka_unit_test(missing_probability_is_scored_as_even),
        cmocka_unit_test(overlap_ignores_how_often_a_function_is_called),
        cmocka_unit_test(overlap_weighs_functions_by_executions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
