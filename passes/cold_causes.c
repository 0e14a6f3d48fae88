#include "passes/cold_causes.h"

#include "passes/host_clients.h"
#include "passes/origins.h"
#include "passes/sizes.h"
#include "profile/dominance.h"

#include <stdlib.h>

/* Also ends the chain where cold functions call each other. */
enum { MAX_CAUSES = 12, MAX_GUARDS = 3 };

void causes_add(struct causes *causes, uint64_t location, char *text)
{
    *ARRAY_ADD(causes->all) = (struct cause){location, text};
}

void causes_free(struct causes *causes)
{
    for (int i = 0; i < causes->all.count; i++)
        free(causes->all.items[i].text);
    free(causes->all.items);
    *causes = (struct causes){0};
}

static bool is_cold(const struct standing *standing)
{
    return standing->unlikely || count_is_never(standing->count);
}

/* Whether the function is cold for a reason of its own, and not one of its calls or callers. */
static bool is_root(const struct standing *standing)
{
    return standing->for_size || standing->mark || standing->marked_cold ||
           host->sizes->training().runs;
}

static void tell_of_function(struct causes *causes, const struct standing *standing)
{
    char *phrase = sizes_explain_function(standing);
    causes_add(causes, standing->location, format_text("'%s' %s", standing->name, phrase));
    free(phrase);
    causes->is_complete = is_root(standing);
}

/* The nearest block, among those that never run, that holds a cold call or catches an exception. */
static int search(const struct graph *graph, int start, bool backward, struct call_link *call)
{
    int *queue = reallocate(NULL, graph->blocks.count, sizeof *queue), queued = 0, found = NONE;
    bool *seen = allocate_zeroed(graph->blocks.count, sizeof *seen);
    seen[queue[queued++] = start] = true;
    for (int i = 0; i < queued && found == NONE; i++) {
        const struct block *block = &graph->blocks.items[queue[i]];
        if (queue[i] > GRAPH_EXIT && host->sizes->find_cold_call(block->number, call))
            found = queue[i];
        for (int n = 0; found == NONE && n < (backward ? block->pred_count : block->succ_count);
             n++) {
            int e = backward ? graph->preds.items[block->first_pred + n] : block->first_succ + n;
            int next = backward ? edge_source(graph, e) : edge_target(graph, e);
            if (backward && graph->edges.items[e].flags & EDGE_THROWS) {
                *call = (struct call_link){0};
                found = queue[i];
            } else if (!seen[next] && edge_is_ordinary(graph, e) &&
                       count_is_never(graph->blocks.items[next].count)) {
                seen[queue[queued++] = next] = true;
            }
        }
    }
    free(seen);
    free(queue);
    return found;
}

/* `what` names the block, which is taken never to run. False if the function shows no cause. */
static bool tell_of_never(struct causes *causes, const struct graph *graph, int block,
                          const char *what)
{
    struct call_link call;
    int before = search(graph, block, true, &call);
    if (before == NONE && search(graph, block, false, &call) == NONE)
        return false;
    if (!call.body) {
        causes_add(
            causes, host->block_location(graph->blocks.items[before].number),
            format_text("%s is reached by an exception, and so is taken never to run", what));
        return causes->is_complete = true;
    }
    causes_add(
        causes, call.location,
        format_text("%s %s this call of '%s', and so is taken never to run", what,
                    before == NONE || block == GRAPH_ENTRY ? "leads to" : "comes after",
                    call.function ? host->sizes->standing(call.function).name : "a cold function"));
    if (call.function) {
        struct standing callee = host->sizes->standing(call.function);
        tell_of_function(causes, &(struct standing){.name = callee.name,
                                                    .location = callee.location,
                                                    .count = callee.count,
                                                    .marked_cold = callee.marked_cold});
    }
    return causes->is_complete = true;
}

/* Looks for the cause in the body that holds a call. */
static bool tell_of_call(struct causes *causes, const struct call_link *call)
{
    void *subject = host->clients->chosen();
    struct graph graph = {0};
    bool told = false;
    if (host->clients->choose(call->body) != NONE)
        host->read_graph(&graph);
    FOR_BLOCKS (b, &graph)
        if (graph.blocks.items[b].number == call->block &&
            count_is_never(graph.blocks.items[b].count))
            told = tell_of_never(causes, &graph, b, "that call");
    graph_free(&graph);
    host->clients->choose(subject);
    return told;
}

static void tell_of_callers(struct causes *causes, const void *function)
{
    for (;;) {
        struct standing standing = host->sizes->standing(function);
        struct call_link call;
        int callers = is_root(&standing) || causes->all.count >= MAX_CAUSES
                          ? 0
                          : host->sizes->find_caller(function, &call);
        if (!callers) {
            tell_of_function(causes, &standing);
            return;
        }
        struct standing caller = host->sizes->standing(call.function);
        causes_add(causes, call.location ? call.location : caller.location,
                   format_text(callers > 1
                                   ? "'%s' is called only from cold code, such as here in '%s'"
                                   : "'%s' is called only from cold code, here in '%s'",
                               standing.name, caller.name));
        if ((!is_root(&caller) && tell_of_call(causes, &call)) || !is_cold(&caller))
            return;
        function = call.function;
    }
}

struct guard {
    double share;
    int edge;
};

static int by_share(const void *first, const void *second)
{
    const struct guard *a = first, *b = second;
    return a->share != b->share ? (a->share > b->share) - (a->share < b->share) : a->edge - b->edge;
}

/* The least likely branches that control must take to reach a block. */
static void tell_of_guards(struct causes *causes, const struct graph *graph, int block)
{
    ARRAY(struct guard) guards = {0};
    struct dominance tree;
    dominance_forward(&tree, graph);
    for (int b = tree.parent[block]; b != NONE; b = tree.parent[b])
        FOR_SUCCS (e, graph, b) {
            double share = probability_to_double(graph->edges.items[e].probability);
            if (share <= 0.5 && edge_is_ordinary(graph, e) &&
                dominates(&tree, edge_target(graph, e), block) &&
                !dominates(&tree, edge_target(graph, e), b))
                *ARRAY_ADD(guards) = (struct guard){share, e};
        }
    if (guards.count)
        qsort(guards.items, guards.count, sizeof *guards.items, by_share);
    for (int i = 0; i < guards.count && i < MAX_GUARDS; i++) {
        int e = guards.items[i].edge;
        causes_add(causes, host->block_location(graph->blocks.items[edge_source(graph, e)].number),
                   format_text("this branch leads there %.3g%% of the time, %s",
                               100 * guards.items[i].share, origins_phrase(graph, e)));
    }
    free(guards.items);
    dominance_free(&tree);
}

void causes_find(struct causes *causes, const struct graph *graph, int block)
{
    struct standing standing = host->sizes->standing(NULL);
    struct count count = graph->blocks.items[block].count;
    enum size_level whole = host->sizes->level(graph, SCOPE_FUNCTION, NONE);
    bool with_function = whole == host->sizes->level(graph, SCOPE_BLOCK, block);
    if (with_function && is_root(&standing)) {
        tell_of_function(causes, &standing);
        return;
    }
    if (count_is_never(count) && !sizes_was_trained(graph) &&
        tell_of_never(causes, graph, block, "the loop"))
        return;
    if (with_function) {
        tell_of_callers(causes, NULL);
        return;
    }
    char *phrase = sizes_explain_count(graph, count);
    causes_add(causes, 0, format_text("the loop %s", phrase));
    free(phrase);
    tell_of_guards(causes, graph, block);
    causes->is_complete = !count_is_never(count) || sizes_was_trained(graph);
}
