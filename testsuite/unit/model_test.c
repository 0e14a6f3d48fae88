#include "predict/model.h"
#include "testsuite/unit/support/testing.h"

#include <endian.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NAMES "exits\0relation=ne"

/* One tree: if exits >= 1, -2; otherwise 1 if the relation is ne and 0 if not. */
static struct __attribute__((packed)) {
    struct model_head head;
    char names[sizeof NAMES];
    struct split splits[3];
    struct leaf leaves[4];
} file;

static struct model model;

static void seal(void)
{
    file.head.checksum = htole32(model_checksum((const char *)&file, sizeof file));
}

static int make_file(void **state)
{
    (void)state;
    static const int leaves[] = {0, 1, -2, -2};
    file.head = (struct model_head){.version = htole32(MODEL_VERSION),
                                    .inputs = htole32(2),
                                    .names_size = htole32(sizeof NAMES),
                                    .trees = htole32(1),
                                    .depth = htole32(2)};
    memcpy(file.head.magic, MODEL_MAGIC, sizeof file.head.magic);
    memcpy(file.names, NAMES, sizeof NAMES);
    for (int i = 0; i < 3; i++)
        file.splits[i] = (struct split){htole16(i > 0), (int32_t)htole32(1)};
    for (int i = 0; i < 4; i++)
        file.leaves[i].value = (int16_t)htole16((uint16_t)(leaves[i] * MODEL_LEAF_ONE));
    seal();
    return 0;
}

/* Opens an exact copy, so that a sanitiser sees any read past the end. */
static void assert_refused(size_t size, const char *cause)
{
    char *copy = memcpy(allocate_zeroed(size, 1), &file, size);
    char *problem = model_open(&model, copy, size);
    if (!problem || !strstr(problem, cause))
        fail_msg("expected '%s', got: %s", cause, problem ? problem : "no problem");
    free(problem);
    free(copy);
}

static void trees_are_walked_and_explained(void **state)
{
    (void)state;
    assert_null(model_open(&model, (const char *)&file, sizeof file));
    union view view = {.arm.relation = RELATION_ne};
    double effect[FACT_COUNT] = {0};
    assert_near(model_probability(&model, &view), 1 / (1 + exp(-1)), 1e-9, 0);
    model_explain(&model, &view, effect);
    assert_near(effect[fact_named("exits", 5)], 1.25, 1e-9, 0);
    assert_near(effect[fact_named("relation", 8)], 0.5, 1e-9, 0);
    view.arm.exits = 1;
    assert_near(model_probability(&model, &view), 1 / (1 + exp(2)), 1e-9, 0);
    free(model.inputs);
}

static void every_truncation_and_flipped_bit_is_refused(void **state)
{
    (void)state;
    unsigned char *bytes = (unsigned char *)&file;
    for (size_t size = 0; size < sizeof file; size++)
        assert_refused(size, size < sizeof file.head ? "not a model" : "cut short");
    for (size_t bit = 0; bit < 8 * sizeof file; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        assert_refused(sizeof file, "model");
        bytes[bit / 8] ^= 1 << bit % 8;
    }
}

static void a_right_checksum_does_not_excuse_wrong_contents(void **state)
{
#define ASSERT_REFUSED_AFTER(change, cause)                                                        \
    (make_file(state), (change), seal(), assert_refused(sizeof file, cause))
    ASSERT_REFUSED_AFTER(file.head.version = htole32(2), "format version 2");
    ASSERT_REFUSED_AFTER(file.head.trees = UINT32_MAX, "size does not fit");
    ASSERT_REFUSED_AFTER(file.head.depth = htole32(64), "size does not fit");
    ASSERT_REFUSED_AFTER(file.head.inputs = htole32(3), "too few inputs");
    ASSERT_REFUSED_AFTER(file.splits[2].input = htole16(2), "does not name");
    ASSERT_REFUSED_AFTER(file.names[0] = 'a', "needs the fact 'axits'");
    ASSERT_REFUSED_AFTER(file.names[sizeof NAMES - 2] = 'x', "needs 'relation=nx'");
    ASSERT_REFUSED_AFTER(memcpy(file.names, "calls", sizeof "calls"), "needs 'calls'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(trees_are_walked_and_explained, make_file),
        cmocka_unit_test_setup(every_truncation_and_flipped_bit_is_refused, make_file),
        cmocka_unit_test(a_right_checksum_does_not_excuse_wrong_contents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
