#include "passes/call_effects.h"

#include "passes/host_calls.h"
#include "passes/report.h"
#include "profile/index_map.h"

#include <stdlib.h>
#include <string.h>

/* A call in the source, with all the copies that inlining and threading have made of it. */
struct source_call {
    struct call_site site;
    /* Executions in loops that it holds back. */
    double weight;
};

static void add_sentence(void *to, const char *text)
{
    json_array_append_new(to, json_string_nocheck(text));
}

static json_t *call_record(const char *kind, const void *callee, struct position position)
{
    return json_pack("{s:o,s:o,s:o,s:i}", kind,
                     json_text(callee ? host->calls->symbol_of(callee) : "(indirect)"), "in",
                     json_text(host->function_symbol()), "file", json_text(position.file), "line",
                     position.line);
}

static void report_call(const struct source_call *call)
{
    static struct effects effects;
    struct position position = host->position_of(call->site.location);
    if (!position.file)
        return;
    host->calls->read_effects(call->site.callee, &effects);
    json_t *says = json_array(), *record = call_record("effects", call->site.callee, position);
    effects_describe(&effects, add_sentence, says);
    json_object_set_new_nocheck(record, "says", says);
    report_add(record);
    const char *why = effects_why_opaque(&effects);
    if (!why || call->weight <= 0)
        return;
    record = call_record("opaque_call", call->site.callee, position);
    json_object_update_new(record, json_pack("{s:i,s:f,s:s}", "column", position.column, "weight",
                                             call->weight, "why", why));
    report_add(record);
}

/* A call that may write anywhere makes a loop repeat every load and keep every store. A loop with
   neither loses nothing. */
static bool *find_loops_with_accesses(const struct graph *graph)
{
    bool *found = allocate_zeroed(graph->loops.count, sizeof *found);
    FOR_BLOCKS (b, graph) {
        int l = graph->blocks.items[b].loop;
        if (l != NONE && !found[l] && host->calls->accesses_memory(graph->blocks.items[b].number))
            for (; l != NONE; l = graph->loops.items[l].parent)
                found[l] = true;
    }
    return found;
}

static void report_calls(const struct graph *graph)
{
    static struct call_sites sites;
    static ARRAY(struct source_call) calls;
    struct index_map by_site = {0};
    calls.count = 0;
    bool *has_accesses = find_loops_with_accesses(graph);
    FOR_BLOCKS (b, graph) {
        const struct block *block = &graph->blocks.items[b];
        double weight = block->loop == NONE || !has_accesses[block->loop] ? 0
                        : graph_is_measured(graph) ? count_to_double(block->count)
                                                   : block_frequency(graph, b);
        host->calls->read_sites(block->number, &sites);
        for (int i = 0; i < sites.all.count; i++) {
            struct call_site site = sites.all.items[i];
            int *index = index_map_at(
                &by_site, hash_word(hash_word(0, site.location), (uintptr_t)site.callee) | 1);
            if (*index == NONE) {
                *index = calls.count;
                *ARRAY_ADD(calls) = (struct source_call){site, 0};
            }
            calls.items[*index].weight += weight;
        }
    }
    for (int i = 0; i < calls.count; i++)
        report_call(&calls.items[i]);
    free(has_accesses);
    index_map_free(&by_site);
}

void call_effects_after_pass(const struct graph *graph, int pass)
{
    /* Inlining is over, its dead code is gone, and no loop has been versioned yet. */
    if (strcmp(pipeline_pass(pass)->name, "tree-alias") == 0)
        report_calls(graph);
}
