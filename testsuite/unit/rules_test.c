#include "predict/choose.h"
#include "predict/rules.h"
#include "predict/rules_condition.h"
#include "predict/texts.h"
#include "testsuite/unit/support/testing.h"

#include <stdlib.h>
#include <string.h>

#define HEAD RULES_FORMAT " 1\n"

static struct predictor predictor;
static struct reasons reasons;
static struct branch branch;
static struct arm arms[2];

static char *try_text(bool learned, const char *text)
{
    rules_free(&predictor);
    assert_null(predictor_choose(&predictor, (struct choices){.learned = true}));
    return rules_read(&predictor, learned, "my.rules", text, strlen(text));
}

static void read_text(bool learned, const char *text)
{
    char *problem = try_text(learned, text);
    assert_string_equal(problem ? problem : "", "");
    free(problem);
}

static void assert_refused(const char *text, const char *place, const char *cause)
{
    char *problem = try_text(true, text);
    if (!problem || strncmp(problem, place, strlen(place)) != 0 || !strstr(problem, cause))
        fail_msg("%.200s\ngave: %s", text, problem ? problem : "no problem");
    free(problem);
}

static const struct rule *rule_named(const char *name)
{
    return &predictor.rules.items[rules_find(&predictor, name)];
}

static int start_branch(void **state)
{
    (void)state;
    branch = (struct branch){.facts = {.arms = 2,
                                       .type = SORT_pointer,
                                       .left = SOURCE_constant,
                                       .right = SOURCE_constant,
                                       .constant = -5,
                                       .left_name = text_number("next"),
                                       .function_name = text_number("operator new")}};
    arms[0] = (struct arm){.facts = {.is_true = 1,
                                     .relation = RELATION_eq,
                                     .gcc = 300000,
                                     .path_size = 7,
                                     .calls = text_number("lock Log_Error unlock")}};
    arms[1] = (struct arm){.facts = {.relation = RELATION_ne, .path_size = 3}};
    return 0;
}

static double judge(void)
{
    predictor_judge(&predictor, &branch, arms, &reasons);
    return arms[0].probability;
}

static bool holds(const char *condition)
{
    char *text = format_text(HEAD "add test 2%% when is_true and (%s)", condition);
    read_text(true, text);
    free(text);
    judge();
    return reasons.winner == rules_find(&predictor, "test");
}

static void conditions_mean_what_they_say(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"path_size", "exits"},
        {"path_size == 7", "path_size != 7"},
        {"path_size = 0x7", "path_size = 8"},
        {"path_size <= 7", "path_size < 7"},
        {"path_size>=7", "path_size>7"},
        {"constant < -4", "constant < -5"},
        {"gcc == 30%", "gcc > 30 %"},
        {"is_true == true", "other.is_true == true"},
        {"path_size > other.path_size", "other.path_size > path_size"},
        {"type == pointer", "type != pointer"},
        {"left == constant", "left_inner == constant"},
        {"left == right", "left == left_inner"},
        {"left_name", "right_name"},
        {"left_name != right_name", "left_name == right_name"},
        {"not exits", "not not exits"},
        {"is_true or exits and skips", "(is_true or exits) and skips"},
        {"not is_true or is_true", "not (is_true or is_true)"},
        {"calls matches \"*error\"", "calls matches \"error\""},
        {"calls matches 'unlock'", "calls matches \"lock*unlock\""},
        {"calls matches \"[kl]o?k\"", "other.calls matches \"*\""},
        {"function_name matches \"operator n*\"", "function_name matches \"new\""},
        {"not calls matches \"#)\"", "calls matches \"\""},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (!holds(pairs[i][0]) || holds(pairs[i][1]))
            fail_msg("expected '%s' and not '%s'", pairs[i][0], pairs[i][1]);
}

static void untidy_files_read_like_clean_ones(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "\xef\xbb\xbfodds-rules 1\r\n\r\nadd test 2% when is_true and type == pointer\r\n",
        "odds-rules 1\radd test 2% # why\r when is_true and type == pointer\r",
        "\n # caf\xe9\n\tODDS-Rules\t1.0 \nADD Test 2.0 % WHEN Is_True AND Type==POINTER",
        HEAD "add test 2% when\n is_true and\n\n # why\n type == pointer\n\n",
        HEAD "add test first on 2%\n when is_true\n and (type\n == pointer\n)\nset call off",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        read_text(true, texts[i]);
        assert_near(judge(), 0.02, 1e-12, 0);
    }
}

static void a_new_rule_yields_to_hints_and_proofs_only(void **state)
{
    (void)state;
    read_text(false, HEAD "add test 2% when is_true\nadd later 3% when is_true");
    int test = rules_find(&predictor, "test");
    assert_true(test < rules_find(&predictor, "later"));
    for (int i = 0; i < test; i++)
        assert_true(predictor.rules.items[i].heuristic.evidence > EVIDENCE_GUESSED);
    arms[1].facts.exits = 1;
    assert_near(judge(), 0.02, 1e-12, 0);
    arms[1].facts.exits = 0;
    arms[1].facts.planted = MOTIVE_no_overflow;
    judge();
    assert_int_equal(reasons.winner, rules_find(&predictor, "no_overflow"));
    read_text(false, HEAD "add test 2% when is_true\nset no_overflow off");
    assert_near(judge(), 0.02, 1e-12, 0);
    read_text(false, HEAD "add test 2% before no_overflow when is_true");
    assert_near(judge(), 0.02, 1e-12, 0);
}

static void order_and_combination_can_change(void **state)
{
    (void)state;
#define TWO HEAD "add one 20% when is_true\nadd two 40% when is_true\n"
    read_text(true, TWO "set one after two");
    assert_near(judge(), 0.4, 1e-12, 0);
    read_text(true, TWO "set pointer 10% first before one");
    assert_near(judge(), 0.1, 1e-12, 0);
    read_text(true, TWO "set learned off\nset pointer off\nset one ds\nset two ds");
    assert_near(judge(), 1.0 / 7, 1e-12, 0);
}

static void changing_a_heuristic_switches_it_on(void **state)
{
    (void)state;
    read_text(true, HEAD "set pointer 10%\nset call 10% off");
    assert_false(rule_named("pointer")->off || rule_named("learned")->off);
    assert_true(rule_named("call")->off && rule_named("store")->off);
}

static void guesses_come_and_go_with_the_model(void **state)
{
    (void)state;
    read_text(true, HEAD "set call off\nset learned off");
    assert_true(rule_named("call")->off && !rule_named("store")->off);
    read_text(false, HEAD);
    assert_true(rule_named("learned")->off && !rule_named("store")->off);
    read_text(false, HEAD "set learned on");
    assert_true(!rule_named("learned")->off && rule_named("store")->off);
}

static void a_constant_replaces_a_formula(void **state)
{
    (void)state;
    read_text(true, HEAD "set hint 95%\nset known_trips 5%");
    arms[0].facts.trips = 2;
    assert_near(judge(), 0.05, 1e-12, 0);
    arms[0].facts.hinted = arms[1].facts.hinted = 1;
    arms[0].facts.hint = 400000;
    arms[1].facts.hint = 600000;
    assert_near(judge(), 0.05, 1e-12, 0);
    assert_int_equal(reasons.winner, rules_find(&predictor, "hint"));
}

static void mistakes_have_a_line_and_a_cause(void **state)
{
    (void)state;
    static const char *const mistakes[][2] = {
        {"sett call off", "did you mean 'set'?"},
        {"set loop-exit 5%", "'loop-exit' is not a heuristic; did you mean 'loop_exit'?"},
        {"set call frist", "did you mean 'first'?"},
        {"set call", "expected a setting"},
        {"set call 0.3", "lacks the % sign"},
        {"set call 2,5%", "'2,5%' is not a number"},
        {"set call 100%", "between 0% and 100%"},
        {"set call -1%", "between 0% and 100%"},
        {"set call on off", "twice"},
        {"set call before hint", "add 'first'"},
        {"set hint after hint", "itself"},
        {"set hint after", "expected a heuristic"},
        {"set learned 5%", "from the model"},
        {"set call 5% when exits", "cannot change a condition"},
        {"add learned 5% when exits", "already"},
        {"add 5% when exits", "expected a name"},
        {"add x when exits", "needs a probability"},
        {"add x 5%", "expected 'when'"},
        {"add x 5% when", "expected a fact"},
        {"add x 5% when other.exit", "did you mean 'other.exits'?"},
        {"add x 5% when loop_depth > 1", "cannot tell one arm from another"},
        {"add x 5% when exits adn skips", "did you mean 'and'?"},
        {"add x 5% when exits && skips", "write 'and'"},
        {"add x 5% when (exits", "the '(' of line 3"},
        {"add x 5% when exits)", "not ')'"},
        {"add x 5% when relation", "needs a value"},
        {"add x 5% when returns == nul", "not a value of 'returns'; did you mean 'null'?"},
        {"add x 5% when returns == 1", "expected a value of 'returns'"},
        {"add x 5% when exits == relation", "same type"},
        {"add x 5% when gcc > 0.5", "millionths or a percentage"},
        {"add x 5% when exits > 50%", "whole number"},
        {"add x 5% when exits > 2147483648", "32 bits"},
        {"add x 5% when calls == \"f\"", "calls matches"},
        {"add x 5% when exits matches \"f\"", "not text"},
        {"add x 5% when calls matches *f*", "in quotes"},
        {"add x 5% when calls matches \"f\n\"", "closing \""},
        {"add x 5% when calls matches \xe2\x80\x9c", "plain spaces, quotes"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        char *text = format_text(HEAD "\r\n%s\n\n", mistakes[i][0]);
        assert_refused(text, "my.rules:3: ", mistakes[i][1]);
        free(text);
    }
    assert_refused("", "my.rules:1: ", "starts with the line 'odds-rules 1'");
    assert_refused("\nset call off", "my.rules:2: ", "starts with the line");
    assert_refused("odds-rules 2\nsize", "my.rules:1: ", "format version 2");
    assert_refused(HEAD "add x 5% when exits\n and exist", "my.rules:3: ", "'exits'");
}

/* The caller frees it. */
static char *repeated(const char *start, const char *part, int times, const char *last)
{
    char *text = allocate_zeroed(strlen(start) + times * strlen(part) + strlen(last) + 1, 1);
    char *end = stpcpy(text, start);
    while (times--)
        end = stpcpy(end, part);
    stpcpy(end, last);
    return text;
}

static void limits_are_generous_and_stated(void **state)
{
    (void)state;
    char *chain = repeated(HEAD "add x 2% when ", "exits or ", 100000, "is_true");
    char *deepest = repeated(HEAD "add x 2% when ", "not ", RULES_MAX_NESTING, "is_true");
    char *too_deep = repeated(HEAD "add x 2% when ", "(", 100000, "");
    char *too_long = repeated(HEAD "set ", "x", RULES_MAX_TOKEN + 1, "");
    read_text(true, chain);
    assert_near(judge(), 0.02, 1e-12, 0);
    read_text(true, deepest);
    assert_near(judge(), 0.02, 1e-12, 0);
    assert_refused(too_deep, "my.rules:2: ", "limit of 200");
    assert_refused(too_long, "my.rules:2: ", "limit of 1000");
    free(chain);
    free(deepest);
    free(too_deep);
    free(too_long);
}

static void damaged_files_are_read_or_refused(void **state)
{
    (void)state;
    static const char bytes[] = " \n\r()\"#%-.0=<!a\xff";
    FOR_SEEDS (3000) {
        char text[] = HEAD "add x 2% after hint when not (calls matches \"*e\" or gcc >= 5%)\n"
                           "and left == call\nset x ds 3%\nset call first before x";
        for (int edits = 1 + random_below(3); edits--;)
            text[random_below(sizeof text - 1)] = bytes[random_below(sizeof bytes)];
        char *problem = try_text(random_below(2), text);
        assert_holds(problem ? strncmp(problem, "my.rules:", 9) == 0 : judge() > 0 && judge() < 1);
        free(problem);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(conditions_mean_what_they_say, start_branch),
        cmocka_unit_test_setup(untidy_files_read_like_clean_ones, start_branch),
        cmocka_unit_test_setup(a_new_rule_yields_to_hints_and_proofs_only, start_branch),
        cmocka_unit_test_setup(order_and_combination_can_change, start_branch),
        cmocka_unit_test(changing_a_heuristic_switches_it_on),
        cmocka_unit_test(guesses_come_and_go_with_the_model),
        cmocka_unit_test_setup(a_constant_replaces_a_formula, start_branch),
        cmocka_unit_test(mistakes_have_a_line_and_a_cause),
        cmocka_unit_test_setup(limits_are_generous_and_stated, start_branch),
        cmocka_unit_test_setup(damaged_files_are_read_or_refused, start_branch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
