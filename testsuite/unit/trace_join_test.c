#include "tool/trace_join.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define JOIN(records, events, jumps)                                                               \
    trace_join(&(mapped_jumps){records, COUNT(records), 0}, &code,                                 \
               &(struct traced_object){"p", {events, COUNT(events), 0}}, jumps)

static const unsigned char bytes[] = {
    0x74, 0x0a,                         /* 100: je 10c */
    0x0f, 0x85, 0xf8, 0xff, 0xff, 0xff, /* 102: jne 100 */
    0x3e, 0x78, 0x01,                   /* 108: js 10c, with a hint */
    0x90,                               /* 10b: nop */
    0x0f, 0x85,                         /* 10c: a jump cut short */
};
static const struct code code = {bytes, 0x100, sizeof bytes};

static const struct mapped_jump short_jump = {.end = 0x102, .target = 0x10c, .function = 1};
static const struct mapped_jump near_jump = {.end = 0x108, .target = 0x100, .function = 1};
static const struct mapped_jump hinted_jump = {.end = 0x10b, .target = 0x10c, .function = 2};

static void assert_counts(const struct traced_jump *jump, uint64_t address, uint64_t executions,
                          uint64_t taken)
{
    assert_int_equal(jump->address, address);
    assert_int_equal(jump->executions, executions);
    assert_int_equal(jump->taken, taken);
}

static void every_encoding_and_kind_of_transfer_counts(void **state)
{
    (void)state;
    struct mapped_jump records[] = {hinted_jump, short_jump, near_jump};
    struct trace_event events[] = {
        {0x100, 0, 6, TRACE_EXECUTED},     {0x100, 0, 4, TRACE_EXECUTED},
        {0x102, 0, 10, TRACE_EXECUTED},    {0x102, 0x100, 4, TRACE_CALLED},
        {0x102, 0x100, 3, TRACE_BRANCHED}, {0x108, 0, 3, TRACE_EXECUTED},
        {0x108, 0x10c, 1, TRACE_JUMPED},   {0x10b, 0, 2, TRACE_EXECUTED},
        {0x10c, 0, 3, TRACE_EXECUTED},
    };
    struct traced_jumps jumps = {0};
    assert_null(JOIN(records, events, &jumps));
    assert_int_equal(jumps.mapped.count, 3);
    assert_counts(&jumps.mapped.items[0], 0x100, 10, 0);
    assert_counts(&jumps.mapped.items[1], 0x102, 10, 7);
    assert_counts(&jumps.mapped.items[2], 0x108, 3, 1);
    assert_int_equal(jumps.unmapped_executions, 0);
    free(jumps.mapped.items);
}

static void folded_and_discarded_functions_leave_no_extra_jumps(void **state)
{
    (void)state;
    struct mapped_jump discarded = {.end = 0x20, .target = 0x30, .function = short_jump.function};
    struct mapped_jump records[] = {hinted_jump, discarded, short_jump, hinted_jump};
    struct trace_event events[] = {{0x100, 0, 5, TRACE_EXECUTED}, {0x108, 0, 3, TRACE_EXECUTED}};
    struct traced_jumps jumps = {0};
    assert_null(JOIN(records, events, &jumps));
    assert_int_equal(jumps.mapped.count, 1);
    assert_counts(&jumps.mapped.items[0], 0x108, 3, 0);
    assert_int_equal(jumps.unmapped_executions, 5);
    free(jumps.mapped.items);
}

static void assert_refused(struct mapped_jump record, struct trace_event event, const char *reason)
{
    struct mapped_jump records[] = {record};
    struct trace_event events[] = {event};
    struct traced_jumps jumps = {0};
    char *complaint = JOIN(records, events, &jumps);
    assert_non_null(complaint);
    assert_string_equal(complaint, reason);
    free(complaint);
    free(jumps.mapped.items);
}

static void nothing_to_score_is_refused(void **state)
{
    (void)state;
    struct trace_event ran = {0x100, 0, 5, TRACE_EXECUTED};
    assert_refused(near_jump, ran, "none of the jumps in the map ran");
    assert_refused((struct mapped_jump){.end = 0x102, .target = 0x10b}, ran,
                   "the map describes no jump of the .text section");
    assert_refused(short_jump, (struct trace_event){0x100, 0x10c, 2, TRACE_BRANCHED},
                   "the jump before 0x102 is taken 2 times in 0 executions");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_and_kind_of_transfer_counts),
        cmocka_unit_test(folded_and_discarded_functions_leave_no_extra_jumps),
        cmocka_unit_test(nothing_to_score_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
