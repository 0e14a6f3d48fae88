/* The level is always the compiler's own answer. Only the reason is worked out here. */
#include "passes/sizes.h"

#include "passes/overrides.h"

#include <math.h>
#include <stdlib.h>

bool sizes_was_trained(const struct graph *graph)
{
    struct count entry = graph->blocks.items[GRAPH_ENTRY].count;
    return count_is_never(entry) ? host->sizes->training().runs > 0
                                 : count_known(entry) && entry.quality > QUALITY_LOCAL;
}

static double least_hot_count(void)
{
    struct training training = host->sizes->training();
    return fmax((double)training.hot_count, fmax((double)training.runs, 1) + 1);
}

double sizes_hot_frequency(const struct graph *graph)
{
    if (graph_is_measured(graph))
        return least_hot_count() / count_to_double(graph->blocks.items[GRAPH_ENTRY].count);
    struct standing standing = host->sizes->standing(NULL);
    return standing.runs_once ? 2 / 3.0 : 1 / fmax(standing.hot_fraction, 1);
}

char *sizes_explain_function(const struct standing *standing)
{
    bool trained = host->sizes->training().runs > 0;
    if (standing->mark && overrides_level(standing->mark) != LEVEL_NO)
        return format_text("is set to %s", standing->mark);
    if (standing->for_size)
        return format_text("is compiled with -Os");
    if (count_is_unrun(standing->count) || (trained && count_is_never(standing->count)))
        return format_text("never ran in training");
    if (standing->marked_cold && !count_is_executed(standing->count))
        return format_text("is marked cold");
    if (count_is_never(standing->count))
        return format_text("is taken never to run");
    return format_text(count_is_executed(standing->count) ? "hardly ran in training"
                                                          : "is taken to run seldom or never");
}

char *sizes_explain_count(const struct graph *graph, struct count count)
{
    if (!count_known(count))
        return format_text("has no count, and so may be hot");
    if (count_is_unrun(count) || (count_is_never(count) && graph_is_measured(graph)))
        return format_text("never ran in training");
    if (count_is_never(count))
        return format_text("is taken never to run");
    if (count.quality >= QUALITY_GUESSED)
        return format_text("has a count of %.0f in training, where hot code has %.0f or more",
                           count_to_double(count), least_hot_count());
    struct standing standing = host->sizes->standing(NULL);
    double entry = fmax(count_to_double(graph->blocks.items[GRAPH_ENTRY].count), 1);
    if (standing.is_hot)
        return format_text("is in a function that is taken for hot throughout");
    return format_text("is guessed to run %.3g times for each call, where hot code runs %.3g or "
                       "more%s",
                       count_to_double(count) / entry, sizes_hot_frequency(graph),
                       standing.runs_once ? " in a function that runs once" : "");
}

/* The header that speaks for a nest is the first with the nest's level. */
static int deciding_header(const struct graph *graph, int nest, enum size_level level)
{
    int loop = nest;
    while (loop < graph->loops.items[nest].last_inner &&
           host->sizes->level(graph, SCOPE_LOOP, loop) != level)
        loop++;
    return graph->loops.items[loop].header;
}

static char *joined(const char *subject, char *phrase)
{
    char *text = format_text("%s %s", subject, phrase);
    free(phrase);
    return text;
}

static char *explain(const struct graph *graph, enum size_scope scope, int index,
                     enum size_level level)
{
    struct standing standing = host->sizes->standing(NULL);
    const char *whole = scope == SCOPE_FUNCTION ? "it" : "its function";
    if (level != LEVEL_NO && level == host->sizes->level(graph, SCOPE_FUNCTION, NONE))
        return joined(whole, sizes_explain_function(&standing));
    if (scope == SCOPE_FUNCTION)
        return standing.mark && overrides_level(standing.mark) == LEVEL_NO
                   ? format_text("it is set to %s", standing.mark)
                   : format_text("nothing shows it to be cold");
    if (index == NONE)
        return format_text("the code being emitted %s", level ? "is not hot" : "may be hot");
    if (scope == SCOPE_EDGE && level == LEVEL_MAX && !edge_is_ordinary(graph, index))
        return format_text(graph->edges.items[index].flags & EDGE_THROWS
                               ? "it is taken only by an exception"
                               : "control never takes it");
    if (scope == SCOPE_EDGE)
        return joined("it", sizes_explain_count(graph, edge_count(graph, index)));
    int block = scope == SCOPE_NEST   ? deciding_header(graph, index, level)
                : scope == SCOPE_LOOP ? graph->loops.items[index].header
                                      : index;
    bool is_inner = scope == SCOPE_NEST && block != graph->loops.items[index].header;
    return joined(is_inner ? "a loop in it" : "it",
                  sizes_explain_count(graph, graph->blocks.items[block].count));
}

struct verdict sizes_judge(const struct graph *graph, enum size_scope scope, int index)
{
    static char *reason;
    enum size_level level = host->sizes->level(graph, scope, index);
    free(reason);
    reason = explain(graph, scope, index, level);
    return (struct verdict){level, reason};
}
