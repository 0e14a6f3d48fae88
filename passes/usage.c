#include "passes/usage.h"

#include "passes/clients.h"
#include "passes/host_calls.h"
#include "passes/options.h"
#include "passes/report.h"
#include "profile/index_map.h"

#include <stdlib.h>

static ARRAY(struct usage) usages;
static struct index_map by_function;

/* The compiler counts no loop that can be entered in several places, but rates show them. */
static void find_hidden_loops(struct call_graph *graph)
{
    for (int i = 0; i < graph->calls.count; i++)
        graph->calls.items[i].in_loop |= graph->calls.items[i].rate > 1.01;
}

/* Calls through pointers go to a routine of their own, which shares them evenly among the functions
   whose address is taken. */
static void add_pointer_calls(struct call_graph *graph)
{
    struct routine *pointer = &graph->routines.items[ROUTINE_POINTER];
    pointer->first_call = graph->calls.count;
    for (int r = 0; r < graph->routines.count; r++) {
        unsigned flags = graph->routines.items[r].flags;
        if (flags & ROUTINE_ADDRESSED && flags & ROUTINE_HAS_BODY)
            *ARRAY_ADD(graph->calls) = (struct call){r, 0, false};
    }
    pointer->call_count = graph->calls.count - pointer->first_call;
    for (int i = pointer->first_call; i < graph->calls.count; i++)
        graph->calls.items[i].rate = 1.0 / pointer->call_count;
}

static void report_usage(const void *function, struct usage usage)
{
    static const char *const bases[] = {"unknown", "unit", "program", "counted"};
    report_add(json_pack("{s:o,s:f,s:s,s:s}", "usage", json_text(host->calls->symbol_of(function)),
                         "calls", usage.calls, "basis", bases[usage.basis], "duty",
                         duty_name(usage.duty)));
}

/* The parts of a link run in other processes, so there it travels with the function. */
static void remember(const void *function, struct usage usage)
{
    *index_map_at(&by_function, host->calls->key_of(function)) = usages.count;
    *ARRAY_ADD(usages) = usage;
    /* Any edit moves many figures, which would spoil the cache of an incremental link. */
    if (clients_are_present())
        host->calls->carry(function, &usage, sizeof usage);
    else if (usage.duty != DUTY_ORDINARY)
        host->calls->carry(function, &(struct usage){.duty = usage.duty}, sizeof usage);
}

void usage_propagate(void)
{
    struct call_graph graph = {0};
    bool is_program = host->calls->read_call_graph(&graph);
    find_hidden_loops(&graph);
    add_pointer_calls(&graph);
    for (int r = 0; r < graph.routines.count; r++) {
        struct routine *routine = &graph.routines.items[r];
        if (!(routine->flags & ROUTINE_COUNTED))
            routine->entries = !!(routine->flags & (ROUTINE_STARTS | ROUTINE_EXPOSED));
    }
    call_graph_solve(&graph);
    enum duty *duties = duties_infer(&graph);
    for (int r = 0; r < graph.routines.count; r++) {
        const struct routine *routine = &graph.routines.items[r];
        if (!(routine->flags & ROUTINE_HAS_BODY))
            continue;
        struct usage usage = {routine->flags & ROUTINE_COUNTED ? USAGE_COUNTED
                              : is_program                     ? USAGE_PROGRAM
                                                               : USAGE_UNIT,
                              duties[r], routine->calls};
        remember(routine->function, usage);
        if (options.report)
            report_usage(routine->function, usage);
    }
    free(duties);
    call_graph_free(&graph);
}

struct usage usage_of(const void *function)
{
    struct usage usage = {0};
    int index = index_map_find(&by_function, host->calls->key_of(function));
    if (index != NONE)
        return usages.items[index];
    host->calls->collect(function, &usage, sizeof usage);
    return usage;
}
