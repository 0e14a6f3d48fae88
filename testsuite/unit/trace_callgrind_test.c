#include "tool/callgrind.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define HEADER "positions: instr line\nevents: Ir\n"
#define RECORD_AGAIN "; record the run with " CALLGRIND_COMMAND

static char *describe(const struct trace *trace)
{
    static const char *const kinds[] = {"ran", "branched", "jumped", "called"};
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    for (int i = 0; i < trace->objects.count; i++) {
        const struct traced_object *object = &trace->objects.items[i];
        fprintf(out, "[%s]", object->path);
        for (int j = 0; j < object->events.count; j++) {
            const struct trace_event *event = &object->events.items[j];
            fprintf(out, " %" PRIx64 " %s %" PRIu64, event->address, kinds[event->kind],
                    event->count);
            if (event->kind != TRACE_EXECUTED)
                fprintf(out, " to %" PRIx64, event->target);
            fputc(';', out);
        }
    }
    fclose(out);
    return text;
}

/* `expected` is the complaint, or the description of what was read. */
static void assert_reads_as(const char *text, const char *expected)
{
    FILE *file = fmemopen((void *)text, strlen(text), "r");
    struct trace trace = {0};
    char *complaint = callgrind_read(file, "t", &trace);
    char *outcome = complaint ? complaint : describe(&trace);
    assert_string_equal(outcome, expected);
    free(outcome);
    trace_free(&trace);
    fclose(file);
}

static void relative_positions_follow_cost_lines_not_targets(void **state)
{
    (void)state;
    assert_reads_as(HEADER "ob=p\n0x1A 7 5\n+6 * 5\njump=5 -16 +1\n* *\n-2 -3 1\n64 9 2\n",
                    "[p] 1a ran 5; 20 ran 5; 20 jumped 5 to 10; 1e ran 1; 40 ran 2;");
}

static void both_spellings_of_conditional_jumps(void **state)
{
    (void)state;
    assert_reads_as(HEADER "ob=p\njcnd=3/10 0x20 0\n0x10 0\njcnd=10 4 0x20 0\n0x10 0\n",
                    "[p] 10 branched 3 to 20; 10 branched 4 to 20;");
}

static void cost_of_a_call_is_not_the_callers(void **state)
{
    (void)state;
    assert_reads_as(HEADER "ob=p\n0x10 1 2\ncfn=(1) f\ncalls=2 0x80 9\n* * 900\n"
                           "jump=1 0x10 1\n* *\ntotals: 2\n",
                    "[p] 10 ran 2; 10 called 2 to 80; 10 jumped 1 to 10;");
}

static void callgrind_does_not_count_from_a_call_site(void **state)
{
    (void)state;
#define BODY HEADER "ob=p\n0x10 0 1\njump=1 0x80 0\n+4 0\n+6 0 1\ntotals: 2\n"
    assert_reads_as(BODY, "[p] 10 ran 1; 14 jumped 1 to 80; 1a ran 1;");
    assert_reads_as("creator: callgrind-3.19.0\n" BODY,
                    "[p] 10 ran 1; 14 jumped 1 to 80; 16 ran 1;");
}

static void callee_objects_define_compressed_names(void **state)
{
    (void)state;
    assert_reads_as(HEADER "ob=(1) /a b/(p)\nfn=(2) f\ncob=(2) lib\n0x10 0 1\n"
                           "ob=(2)\n0x20 0 2\nob=(1)\njump=1 0x10 0\n0x30 0\n",
                    "[/a b/(p)] 10 ran 1; 30 jumped 1 to 10;[lib] 20 ran 2;");
}

static void parts_may_change_columns_and_numbering(void **state)
{
    (void)state;
    assert_reads_as("part: 1\n" HEADER "ob=(1) p\n0x10 0 1\ntotals: 1\n\n"
                    "part: 2\npositions: instr\nevents: Dr Ir Dw\nob=(1) q\nob=(2) p\n"
                    "0x10 9 2 9\n0x12 9\nob=(1)\njump=1 0x10\n0x30\ntotals: 18 2 9\n",
                    "[p] 10 ran 1; 10 ran 2;[q] 30 jumped 1 to 10;");
}

static void carriage_returns_comments_and_no_final_newline(void **state)
{
    (void)state;
    assert_reads_as("# callgrind format\r\npositions: instr\r\nevents: Ir\r\n\r\nob=p\r\n"
                    "# note\r\njump=1\t0x20\r\n0x10\r\n+1 3",
                    "[p] 10 jumped 1 to 20; 11 ran 3;");
}

static void bad_lines_are_named(void **state)
{
    (void)state;
    assert_reads_as("<html>\n", "t:1: not a line of a Callgrind trace");
    assert_reads_as("version: 2\n", "t:1: only version 1 of the Callgrind format can be read");
    assert_reads_as("0x10 0 1\n", "t:1: no 'events:' line precedes the costs");
    assert_reads_as(HEADER "0x10 0 1z\n", "t:3: expected a number at 'z'");
    assert_reads_as(HEADER "0x10\n", "t:3: expected a position at the end of the line");
    assert_reads_as(HEADER "0x10000000000000000 0 1\n", "t:3: a number does not fit in 64 bits");
    assert_reads_as(HEADER "ob=(7)\n", "t:3: object (7) has not been named");
    assert_reads_as(HEADER "ob=(7 p\n", "t:3: expected ')' at ' p'");
    assert_reads_as(HEADER "jump=1 0 0\njump=1 0 0\n",
                    "t:4: expected the cost line of the previous call or jump");
    assert_reads_as(HEADER "0x10 0 1\ntotals: 5\n", "t:4: the total is 5 instructions but the "
                                                    "lines above add up to 1; the file is damaged");
}

static void unusable_traces_are_explained(void **state)
{
    (void)state;
    assert_reads_as("\n", "t: the trace is empty; Callgrind writes it when the program ends");
    assert_reads_as("events: Ir\n3 1\n",
                    "t:2: the trace has no instruction addresses" RECORD_AGAIN);
    assert_reads_as("events: Dr\n", "t:1: the trace does not count instructions (Ir)" RECORD_AGAIN);
    assert_reads_as(HEADER "0x10 0 1\n", "t: the trace has no jumps" RECORD_AGAIN);
    assert_reads_as(HEADER "0x10 0 1\njump=1 0 0\n", "t: the trace is cut short");
    assert_reads_as("creator: callgrind-3.19.0\n" HEADER "0x10 0 1\n", "t: the trace is cut short");
}

static void byte_order_mark_is_skipped(void **state)
{
    (void)state;
    assert_reads_as("\xef\xbb\xbf" HEADER "ob=p\njump=1 0x20 0\n0x10 0\n",
                    "[p] 10 jumped 1 to 20;");
}

static void endless_input_is_refused(void **state)
{
    (void)state;
    FILE *file = fopen("/dev/zero", "r");
    char *complaint = callgrind_read(file, "t", &(struct trace){0});
    assert_string_equal(complaint, "t:1: not a line of a Callgrind trace");
    free(complaint);
    fclose(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relative_positions_follow_cost_lines_not_targets),
        cmocka_unit_test(both_spellings_of_conditional_jumps),
        cmocka_unit_test(cost_of_a_call_is_not_the_callers),
        cmocka_unit_test(callgrind_does_not_count_from_a_call_site),
        cmocka_unit_test(callee_objects_define_compressed_names),
        cmocka_unit_test(parts_may_change_columns_and_numbering),
        cmocka_unit_test(carriage_returns_comments_and_no_final_newline),
        cmocka_unit_test(byte_order_mark_is_skipped),
        cmocka_unit_test(endless_input_is_refused),
        cmocka_unit_test(bad_lines_are_named),
        cmocka_unit_test(unusable_traces_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
