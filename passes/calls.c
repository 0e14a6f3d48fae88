#include "passes/calls.h"

#include "passes/host_calls.h"
#include "passes/overrides.h"
#include "passes/sizes.h"
#include "passes/usage.h"

#include <stdlib.h>

/* GCC's list of loops lacks those that can be entered in several places. */
static bool has_cycle(const struct graph *graph)
{
    int *order = allocate_zeroed(graph->blocks.count, sizeof *order);
    bool *passed = allocate_zeroed(graph->blocks.count, sizeof *passed), found = false;
    for (int i = 0, count = graph_order(graph, NULL, order); i < count; i++) {
        passed[order[i]] = true;
        FOR_SUCCS (e, graph, order[i])
            found |= passed[edge_target(graph, e)];
    }
    free(passed);
    free(order);
    return found;
}

/* Only now is it known whether the function holds a loop. If so, no guess may make it colder. */
void calls_after_inlining(struct watched *function)
{
    static const char *const causes[] = {
        [DUTY_START_UP] = "the call graph, where it runs only at start-up",
        [DUTY_ERRORS] = "the call graph, where it only reports errors",
    };
    static struct graph graph;
    struct usage usage = usage_of(host->calls->this_function());
    if (usage.duty == DUTY_ORDINARY)
        return;
    struct standing standing = host->sizes->standing(NULL);
    if (standing.mark || standing.for_size || standing.unlikely || standing.is_hot)
        return;
    host->read_graph(&graph);
    if (!has_cycle(&graph) && !sizes_was_trained(&graph))
        overrides_set((struct steering){function, &graph}, SCOPE_FUNCTION, NONE, LEVEL_BALANCED,
                      causes[usage.duty], true);
}
