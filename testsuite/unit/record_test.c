#include "predict/record.h"
#include "predict/texts.h"
#include "testsuite/unit/support/testing.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ARMS = 5 };

static struct schema schema;
static struct branches branches;

static int random_fact(const struct fact *fact)
{
    static const char *const texts[] = {"", "next", "a, \"b\" c", "caf\xc3\xa9"};
    static const int numbers[] = {0, 0, 1, -1, 10, MILLION, INT_MAX, INT_MIN};
    int choices = 0;
    while (fact->choices && fact->choices[choices])
        choices++;
    return choices                   ? random_below(choices)
           : fact->type == FACT_TEXT ? text_number(texts[random_below(4)])
                                     : numbers[random_below(8)];
}

static void branches_come_back_as_written(void **state)
{
    (void)state;
    json_t *record = record_schema();
    assert_null(record_read_schema(record, &schema));
    json_decref(record);
    FOR_SEEDS (200) {
        union view view;
        struct arm arms[MAX_ARMS];
        for (int arm = 0; arm < MAX_ARMS; arm++) {
            for (int i = 0; i < FACT_COUNT; i++)
                view.fact[i] = random_fact(&facts[i]);
            arms[arm] = (struct arm){.facts = view.arm,
                                     .probability = random_below(MILLION) / (double)MILLION,
                                     .count = (double)random_up_to((uint64_t)1 << 52)};
        }
        view.branch.arms = 2 + random_below(MAX_ARMS - 1);
        record = record_branch(&(struct branch){.facts = view.branch}, arms);
        branches.all.count = branches.arms.count = 0;
        assert_holds(!record_read_branch(record, &schema, &branches));
        json_decref(record);
        assert_memory_equal(&branches.all.items[0].facts, &view.branch, sizeof view.branch);
        assert_holds(branches.arms.count == view.branch.arms);
        for (int arm = 0; arm < view.branch.arms; arm++) {
            const struct arm *read = &branches.arms.items[arm];
            assert_memory_equal(&read->facts, &arms[arm].facts, sizeof read->facts);
            assert_near(read->probability, arms[arm].probability, 0, 1e-9);
            assert_holds(read->count == arms[arm].count);
        }
    }
}

/* Reads a branch of an odds with other tables, after `change` has replaced some members. */
static const char *read_foreign(const char *change)
{
    json_t *columns =
        json_pack("{s:[ssss],s:[sss]}", "branch_facts", "gone", "arms", "type=real|strange|pointer",
                  "bits:text", "arm_facts", "relation=ne|eq", "calls:text", "arms");
    json_t *record = json_pack("{s:[ii],s:[ii],s:s,s:[ss],s:[s]}", "counts", 1, 2, "odds", 3, 4,
                               "facts", "9,2,2,1", "arms", "1,1,7", "", "texts", "abort");
    assert_int_equal(json_object_update_new(record, json_loads(change, 0, NULL)), 0);
    assert_null(record_read_schema(columns, &schema));
    branches.all.count = branches.arms.count = 0;
    const char *problem = record_read_branch(record, &schema, &branches);
    json_decref(columns);
    json_decref(record);
    return problem;
}

static void facts_and_choices_are_found_by_name(void **state)
{
    (void)state;
    assert_null(read_foreign("{}"));
    struct branch_facts of_branch = {.arms = 2, .type = SORT_pointer};
    struct arm_facts first = {.relation = RELATION_eq, .calls = text_number("abort")},
                     second = {.relation = RELATION_ne};
    assert_memory_equal(&branches.all.items[0].facts, &of_branch, sizeof of_branch);
    assert_memory_equal(&branches.arms.items[0].facts, &first, sizeof first);
    assert_memory_equal(&branches.arms.items[1].facts, &second, sizeof second);
}

static void a_malformed_branch_adds_nothing(void **state)
{
    (void)state;
    static const char *const changes[] = {
        "{\"facts\":7}",
        "{\"facts\":\"9,3\"}",
        "{\"facts\":\"9,2,3\"}",
        "{\"facts\":\"x,2\"}",
        "{\"facts\":\"2147483648,2\"}",
        "{\"facts\":\"9,2,,,1\"}",
        "{\"counts\":[1]}",
        "{\"counts\":[1,-1]}",
        "{\"odds\":[1,\"\"]}",
        "{\"odds\":[1,1000000001]}",
        "{\"arms\":[\"\",\"-1\"]}",
        "{\"arms\":[\"\",\",2\"]}",
    };
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
        if (!read_foreign(changes[i]) || branches.all.count || branches.arms.count)
            fail_msg("accepted %s", changes[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(branches_come_back_as_written),
        cmocka_unit_test(facts_and_choices_are_found_by_name),
        cmocka_unit_test(a_malformed_branch_adds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
