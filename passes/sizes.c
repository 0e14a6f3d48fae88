#include "passes/sizes.h"

#include <stdlib.h>

const char *size_level_name(enum size_level level)
{
    static const char *const names[] = {"no", "balanced", "max"};
    return names[level];
}

static char *explain_function(const struct standing *standing)
{
    return format_text("%s", standing->for_size ? "its function is compiled with -Os"
                             : count_is_never(standing->count)
                                 ? "its function is taken never to run"
                             : standing->marked_cold ? "its function is marked cold"
                                                     : "its function is taken for unlikely to run");
}

static char *explain_count(const struct graph *graph, const struct standing *standing,
                           struct count count, enum size_level level)
{
    if (level == LEVEL_NO)
        return format_text("it may be hot");
    if (count_is_never(count))
        return format_text(graph_is_measured(graph) ? "it never ran in training"
                                                    : "it is taken never to run");
    if (count.quality >= QUALITY_GUESSED)
        return format_text("it ran %.0f times in training, and hot code ran %.0f times or more",
                           count_to_double(count), (double)standing->hot_count);
    return format_text("it is guessed to run too seldom to be hot");
}

struct verdict sizes_verdict(const struct watched *function, enum size_scope scope, int index)
{
    static char *reason;
    const struct graph *graph = &function->graph;
    struct standing standing = host->sizes->standing();
    enum size_level level = host->sizes->level(graph, scope, index);
    int block = scope >= SCOPE_LOOP                        ? graph->loops.items[index].header
                : scope == SCOPE_FUNCTION || index == NONE ? GRAPH_ENTRY
                                                           : index;
    free(reason);
    if (level != LEVEL_NO && level == host->sizes->level(graph, SCOPE_FUNCTION, NONE))
        reason = explain_function(&standing);
    else
        reason = explain_count(graph, &standing,
                               scope == SCOPE_EDGE ? edge_count(graph, index)
                                                   : graph->blocks.items[block].count,
                               level);
    return (struct verdict){level, reason};
}

void sizes_estimated(struct watched *function)
{
    (void)function;
}

void sizes_after_pass(struct watched *function, int pass)
{
    (void)function;
    (void)pass;
}

void sizes_finish(void)
{
}
