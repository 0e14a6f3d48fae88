#include "predict/duties.h"

#include "predict/words.h"

#include <stdlib.h>
#include <string.h>

/* Of a call that is made on most ways through its caller, and of one behind a failing check. */
#define USUAL_RATE 0.5
#define RARE_RATE 0.05

/* Calls multiply even without loops, if each level makes several. */
enum { MAX_START_UP_CALLS = 100 };

/* What is known of all the calls to a routine. */
struct callers {
    bool any, all_on_errors, all_once;
};

static bool has(const struct routine *routine, unsigned flags)
{
    return routine->flags & flags;
}

/* By what it does itself. A program may well end its ordinary work by calling exit. */
static bool reports_errors(const struct call_graph *graph, int r, const enum duty *duties)
{
    const struct routine *routine = &graph->routines.items[r];
    bool is_named = name_topic(routine->name) == TOPIC_error;
    if (has(routine, ROUTINE_STARTS))
        return false;
    if (!has(routine, ROUTINE_HAS_BODY))
        return has(routine, ROUTINE_NORETURN) && routine->name &&
               (is_named ? !strcasestr(routine->name, "exit") : !!strstr(routine->name, "longjmp"));
    if (is_named && has(routine, ROUTINE_NORETURN))
        return true;
    double reports = 0, prints = 0;
    FOR_CALLS (call, graph, r) {
        const struct routine *callee = &graph->routines.items[call->callee];
        if (call->in_loop)
            return false;
        if (duties[call->callee] == DUTY_ERRORS && (is_named || has(callee, ROUTINE_NORETURN)))
            reports += call->rate;
        else if (is_named && name_topic(callee->name) == TOPIC_print)
            prints += call->rate;
    }
    return (is_named || has(routine, ROUTINE_NORETURN)) && reports + prints >= USUAL_RATE;
}

/* The link sees no blocks. But a rare call that runs exactly as often as one that does not return
   lies on the way to it. */
static bool is_on_failing_path(const struct call_graph *graph, int caller, const struct call *call)
{
    enum { NEARBY = 8 };
    const struct routine *routine = &graph->routines.items[caller];
    int at = (int)(call - graph->calls.items) - routine->first_call;
    for (int i = at < NEARBY ? 0 : at - NEARBY; i <= at + NEARBY && i < routine->call_count; i++) {
        const struct call *other = &graph->calls.items[routine->first_call + i];
        if (call->rate < RARE_RATE && other != call && other->rate == call->rate &&
            has(&graph->routines.items[other->callee], ROUTINE_NORETURN))
            return true;
    }
    return false;
}

/* By who calls it. */
static void pass_down(const struct call_graph *graph, enum duty *duties)
{
    struct callers *callers = allocate_zeroed(graph->routines.count, sizeof *callers);
    for (int r = 0; r < graph->routines.count; r++)
        callers[r] = (struct callers){false, true, true};
    for (int i = 0; i < graph->routines.count; i++) {
        int r = graph->order[i];
        const struct routine *routine = &graph->routines.items[r];
        bool is_known =
            has(routine, ROUTINE_STARTS) || (!has(routine, ROUTINE_EXPOSED) && callers[r].any);
        if (is_known && !routine->is_recursive && duties[r] == DUTY_ORDINARY) {
            if (callers[r].all_on_errors && !has(routine, ROUTINE_STARTS))
                duties[r] = DUTY_ERRORS;
            else if (callers[r].all_once && routine->calls <= MAX_START_UP_CALLS)
                duties[r] = DUTY_START_UP;
        }
        FOR_CALLS (call, graph, r) {
            bool on_error =
                !call->in_loop && (duties[r] == DUTY_ERRORS || is_on_failing_path(graph, r, call));
            struct callers *of_callee = &callers[call->callee];
            of_callee->any = true;
            of_callee->all_on_errors &= on_error;
            of_callee->all_once &= on_error || (!call->in_loop && duties[r] == DUTY_START_UP);
        }
    }
    free(callers);
}

enum duty *duties_infer(const struct call_graph *graph)
{
    int count = graph->routines.count;
    enum duty *duties = allocate_zeroed(count, sizeof *duties);
    for (int i = count - 1; i >= 0; i--)
        if (reports_errors(graph, graph->order[i], duties))
            duties[graph->order[i]] = DUTY_ERRORS;
    pass_down(graph, duties);

    /* What runs once and drives the program's own functions from a loop is its main
       work. So is whatever leads there. */
    bool *drives = allocate_zeroed(count, sizeof *drives);
    for (int i = count - 1; i >= 0; i--) {
        int r = graph->order[i];
        if (duties[r] != DUTY_START_UP)
            continue;
        FOR_CALLS (call, graph, r) {
            const struct routine *callee = &graph->routines.items[call->callee];
            drives[r] |= drives[call->callee] || (call->in_loop && has(callee, ROUTINE_HAS_BODY));
        }
        if (drives[r])
            duties[r] = DUTY_ORDINARY;
    }
    free(drives);
    return duties;
}

const char *duty_name(enum duty duty)
{
    static const char *const names[] = {"ordinary", "start-up", "errors"};
    return names[duty];
}
