#include "predict/predictor.h"
#include "testsuite/unit/support/testing.h"

#include <gmp.h>
#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 2000, MAX_RULES = 8, MAX_ARMS = 6 };

static struct predictor predictor;
static struct reasons reasons;
static struct arm arms[MAX_ARMS];
/* By rule: a bit for each arm that it fires on. An arm's `first_case` is its bit. */
static int fires_on[MAX_RULES];

static double apply(const struct rule *rule, const union view *view)
{
    return fires_on[rule - predictor.rules.items] & view->arm.first_case
               ? rule->heuristic.probability
               : -1;
}

static void add_rule(enum combination combination, double probability, int arm_bits)
{
    fires_on[predictor.rules.count] = arm_bits;
    *ARRAY_ADD(predictor.rules) = (struct rule){
        .heuristic = {.name = "test", .combination = combination, .probability = probability},
        .apply = apply,
        .number = NONE};
}

/* Up to five, and mild enough that their combination stays clear of certainty. */
static void draw_guesses(int arm_count)
{
    predictor.rules.count = 0;
    for (int i = random_below(6); i > 0; i--) {
        double probability = (20 + random_below(61)) / 100.0;
        add_rule(COMBINE_DS, probability, random_below(1 << arm_count));
    }
}

static void judge(int arm_count)
{
    for (int i = 0; i < arm_count; i++)
        arms[i] = (struct arm){.facts.first_case = 1 << i};
    predictor_judge(&predictor, &(struct branch){.facts.arms = arm_count}, arms, &reasons);
}

/* Dempster's rule: each arm's mass is that of every rule agreeing on it, and the conflict goes. */
static void assert_combined(int arm_count)
{
    mpq_t mass[MAX_ARMS], total, factor;
    mpq_inits(total, factor, NULL);
    for (int arm = 0; arm < arm_count; arm++) {
        mpq_init(mass[arm]);
        mpq_set_ui(mass[arm], 1, 1);
        for (int r = 0; r < predictor.rules.count; r++) {
            mpq_set_d(factor, predictor.rules.items[r].heuristic.probability);
            if (!(fires_on[r] & 1 << arm))
                mpz_sub(mpq_numref(factor), mpq_denref(factor), mpq_numref(factor));
            mpq_mul(mass[arm], mass[arm], factor);
        }
        mpq_add(total, total, mass[arm]);
    }
    for (int arm = 0; arm < arm_count; arm++) {
        mpq_div(factor, mass[arm], total);
        assert_near(arms[arm].probability, mpq_get_d(factor), 1e-10, 0);
        mpq_clear(mass[arm]);
    }
    mpq_clears(total, factor, NULL);
}

static void guesses_combine_by_dempsters_rule(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        int arm_count = random_below(2) ? 2 : 3 + random_below(MAX_ARMS - 2);
        draw_guesses(arm_count);
        judge(arm_count);
        assert_holds(reasons.winner == NONE);
        assert_combined(arm_count);
    }
}

static void the_first_match_decides_alone(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        draw_guesses(2);
        int arm = random_below(2);
        add_rule(COMBINE_FIRST, 0.5, 0);
        add_rule(COMBINE_FIRST, 0.125, 1 << arm);
        add_rule(COMBINE_FIRST, 0.75, 1 << random_below(2));
        judge(2);
        assert_holds(reasons.winner == predictor.rules.count - 2);
        assert_holds(arms[arm].probability == 0.125 && arms[!arm].probability == 0.875);
        for (int i = 0; i < reasons.firings.count; i++)
            assert_holds(reasons.firings.items[i].heeded ==
                         (reasons.firings.items[i].rule == reasons.winner));
    }
}

static void guesses_never_reach_certainty(void **state)
{
    (void)state;
    for (int arm = 0; arm < 2; arm++) {
        predictor.rules.count = 0;
        while (predictor.rules.count < MAX_RULES)
            add_rule(COMBINE_DS, 0.001, 1 << arm);
        judge(2);
        assert_true(arms[arm].probability > 1e-5 && arms[arm].probability < 0.001);
    }
}

static void contradicting_certainties_cancel(void **state)
{
    (void)state;
    predictor.rules.count = 0;
    add_rule(COMBINE_DS, 1, 1);
    add_rule(COMBINE_DS, 1, 2);
    judge(2);
    assert_near(arms[0].probability, 0.5, 1e-3, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guesses_combine_by_dempsters_rule),
        cmocka_unit_test(the_first_match_decides_alone),
        cmocka_unit_test(guesses_never_reach_certainty),
        cmocka_unit_test(contradicting_certainties_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
