#include "passes/portable.h"

#include "passes/host_feedback.h"
#include "passes/lookup.h"
#include "passes/options.h"
#include "passes/report.h"
#include "passes/training.h"
#include "passes/unreached.h"
#include "profile/infill.h"

#include <math.h>
#include <stdlib.h>

/* With less in common than this, what does match is taken for chance. */
#define LEAST_SHARE 0.2

/* A way is dead if training passed it by this often, and prediction is against it too. */
enum { LEAST_PASSES = 100 };

/* A loop is short if this share of its entries make at most so many trips. */
#define SHORT_SHARE 0.9
enum { SHORT_TRIPS = 2 };

static struct portable profile;
static bool is_in_use;

struct application {
    struct graph *graph;
    struct sketch sketch;
    struct found found;
    /* By edge. */
    struct given *given;
};

char *portable_start(void)
{
    is_in_use = true;
    return portable_open(&profile, options.profile);
}

bool portable_is_in_use(void)
{
    return is_in_use;
}

const struct program_summary *portable_summary(void)
{
    return &profile.summary;
}

static void stop_at(char *problem)
{
    if (problem)
        host->stop(problem);
}

bool portable_has_run(const char *symbol)
{
    char *word = portable_word(symbol);
    bool has_run;
    stop_at(lookup_has_run(&profile, word, &has_run));
    free(word);
    return has_run;
}

/* The recorded landmark, or null. */
static const struct landmark *partner_of(const struct application *application, int landmark)
{
    const struct found *found = &application->found;
    int partner = found->match.landmark[landmark];
    return partner == NONE || (found->share < LEAST_SHARE && !found->is_whole)
               ? NULL
               : &found->record.landmarks.items[partner];
}

/* Cases without a partner share what those of the record had, as predicted. */
static void give_ways(struct application *application, const struct landmark *ours,
                      const struct landmark *theirs)
{
    const struct trained *record = &application->found.record;
    const struct way *ways = landmark_ways(&application->sketch.function, ours);
    const int *partner = application->found.match.way + ours->first_way;
    const struct edge *edges = application->graph->edges.items;
    double left = landmark_runs(record, theirs), predicted = 1e-12;
    for (int w = 0; w < ours->way_count; w++)
        if (partner[w] == NONE)
            predicted += probability_to_double(edges[ways[w].edge].probability);
        else
            left -= record->ways.items[partner[w]].count;
    for (int w = 0; w < ours->way_count; w++) {
        double share = probability_to_double(edges[ways[w].edge].probability) / predicted;
        application->given[ways[w].edge] =
            partner[w] == NONE ? (struct given){fmax(left, 0) * share, false}
                               : (struct given){record->ways.items[partner[w]].count, true};
    }
}

static void set_probabilities(const struct application *application, int block, const double *flow,
                              enum quality quality)
{
    struct graph *graph = application->graph;
    double runs = 0;
    FOR_SUCCS (e, graph, block)
        runs += flow[e];
    if (runs < 0.5 || graph->blocks.items[block].succ_count < 2)
        return;
    FOR_SUCCS (e, graph, block) {
        struct probability *probability = &graph->edges.items[e].probability;
        const struct given *given = &application->given[e];
        if (given->is_firm && !given->count && !flow[e] && runs >= LEAST_PASSES &&
            probability_to_double(*probability) < 0.5 && !profile.summary.sampled)
            *probability = (struct probability){0, QUALITY_PRECISE};
        else if (!flow[e] && !probability_is_never(*probability))
            quality = QUALITY_ADJUSTED;
    }
    block_set_probabilities(graph, block, flow, quality);
}

static void set_counts(struct graph *graph, double entries, const double *flow,
                       enum quality quality)
{
    int *order = reallocate(NULL, graph->blocks.count, sizeof *order);
    double *open = reallocate(NULL, graph->edges.count, sizeof *open);
    FOR_EDGES (e, graph)
        open[e] = !probability_is_never(graph->edges.items[e].probability);
    FOR_BLOCKS (b, graph)
        graph->blocks.items[b].count = count_never();
    for (int i = graph_order(graph, open, order) - 1; i >= 0; i--)
        graph->blocks.items[order[i]].count = count_from_double(0, QUALITY_GUESSED);
    FOR_BLOCKS (b, graph) {
        double in = 0, out = 0;
        FOR_PREDS (e, graph, b)
            in += flow[e];
        FOR_SUCCS (e, graph, b)
            out += flow[e];
        double runs = fmin(out >= 0.5         ? out
                           : b == GRAPH_ENTRY ? entries
                                              : in,
                           PORTABLE_LARGEST_COUNT);
        if (runs >= 0.5)
            graph->blocks.items[b].count = count_from_double(runs, quality);
    }
    free(open);
    free(order);
}

/* The count of a loop in which nothing matched is a guess. As with an unreached loop, the compiler
   must not take trips from it, or hold it against the threshold for hot code. */
static void mark_guessed_loops(struct graph *graph, const struct given *given)
{
    bool *is_known = allocate_zeroed(graph->loops.count + 1, sizeof *is_known);
    FOR_EDGES (e, graph)
        is_known[graph->blocks.items[edge_source(graph, e)].loop + 1] |= given[e].is_firm;
    for (int l = graph->loops.count - 1; l >= 0; l--)
        is_known[graph->loops.items[l].parent + 1] |= is_known[l + 1];
    FOR_BLOCKS (b, graph) {
        struct block *block = &graph->blocks.items[b];
        if (block->loop != NONE && !is_known[block->loop + 1] && block->count.value)
            block->count.quality = QUALITY_GUESSED;
    }
    free(is_known);
}

/* GCC does this itself when it compiles. At the link, an older profile's estimates would stay. */
static void estimate_trips(struct graph *graph)
{
    for (int l = 0; l < graph->loops.count; l++) {
        struct loop *loop = &graph->loops.items[l];
        bool is_known = graph->blocks.items[loop->header].count.quality >= QUALITY_ADJUSTED;
        loop->expected_trips = is_known ? mean_trips(graph, l) : 0;
    }
}

static bool has_those_counts(const struct graph *graph, const double *flow)
{
    FOR_EDGES (e, graph) {
        double old = count_to_double(edge_count(graph, e));
        double runs = count_to_double(graph->blocks.items[edge_source(graph, e)].count);
        if (fabs(old - flow[e]) > 1 + 0.01 * runs)
            return false;
    }
    return graph_is_measured(graph);
}

static bool give_counts(struct application *application, bool at_link)
{
    struct graph *graph = application->graph;
    const struct trained *now = &application->sketch.function;
    double entries = application->found.record.entries;
    double *flow = reallocate(NULL, graph->edges.count, sizeof *flow);
    application->given = reallocate(NULL, graph->edges.count, sizeof *application->given);
    FOR_EDGES (e, graph)
        application->given[e] = (struct given){-1, false};
    for (int i = 0; i < now->landmarks.count; i++)
        if (partner_of(application, i))
            give_ways(application, &now->landmarks.items[i], partner_of(application, i));
    infill(graph, entries, application->given, flow);
    bool changes = !at_link || !has_those_counts(graph, flow);
    if (changes) {
        enum quality quality = application->found.match.exact && !profile.summary.sampled
                                   ? QUALITY_PRECISE
                                   : QUALITY_ADJUSTED;
        FOR_BLOCKS (b, graph)
            set_probabilities(application, b, flow, quality);
        set_counts(graph, entries, flow, quality);
        mark_guessed_loops(graph, application->given);
    }
    free(application->given);
    free(flow);
    return changes;
}

/* A mean alone, which is all that counters give, GCC deals with itself. */
static bool is_mostly_short(const struct histogram *trips)
{
    double short_entries = 0;
    for (int i = 0; i < trips->bin_count; i++)
        short_entries += trips->bins[i].value <= SHORT_TRIPS ? (double)trips->bins[i].count : 0;
    return trips->bin_count > 1 && short_entries >= SHORT_SHARE * (double)trips->total;
}

static void give_histogram(struct application *application, const struct landmark *ours,
                           const struct histogram *recorded)
{
    const struct block *block = &application->graph->blocks.items[ours->block];
    if (recorded->kind == HISTOGRAM_TRIPS) {
        if (block->loop != NONE && is_mostly_short(recorded))
            host->feedback->keep_rolled(application->graph->loops.items[block->loop].number);
        return;
    }
    const struct histogram *place =
        landmark_histogram(&application->sketch.function, ours, recorded->kind);
    if (!place || !recorded->total)
        return;
    struct histogram *listed = &application->sketch.listed.all.items[place->site];
    /* GCC expects the total to be the block's count. */
    histogram_merge(listed, recorded, count_to_double(block->count) / (double)recorded->total);
    for (int i = 0; i < listed->bin_count; i++)
        if (listed->bins[i].symbol)
            portable_unescape(listed->bins[i].symbol);
}

static void give_histograms(struct application *application)
{
    const struct trained *now = &application->sketch.function;
    const struct histogram *recorded = application->found.record.histograms.all.items;
    for (int i = 0; i < now->landmarks.count; i++) {
        const struct landmark *theirs = partner_of(application, i);
        for (int h = 0; theirs && h < theirs->histogram_count; h++)
            give_histogram(application, &now->landmarks.items[i],
                           &recorded[theirs->first_histogram + h]);
    }
    host->feedback->write_histograms(&application->sketch.listed);
}

static void report_match(const struct application *application)
{
    const struct trained *now = &application->sketch.function, *record = &application->found.record;
    struct position home = host->function_position();
    json_t *missed = json_array();
    int branches = 0, matched = 0;
    for (int i = 0; i < now->landmarks.count; i++) {
        const struct landmark *landmark = &now->landmarks.items[i];
        branches += landmark->way_count > 0;
        if (!landmark->way_count || record->entries <= 0)
            continue;
        struct position at = watched_branch_position(application->graph, landmark->block);
        if (partner_of(application, i))
            matched++;
        else if (at.file && at.file == home.file)
            json_array_append_new(missed, json_integer(at.line));
    }
    const char *fate = record->entries > 0             ? (matched == branches ? "exact" : "partial")
                       : record->symbol || now->shared ? "unrun"
                                                       : "absent";
    report_add(json_pack("{s:s,s:o,s:o,s:i,s:i,s:i,s:o,s:o}", "portable", fate, "in",
                         json_text(host->function_symbol()), "file", json_text(home.file), "line",
                         home.line, "branches", branches, "matched", matched, "weight",
                         report_number(record->entries), "missed", missed));
}

/* More calls than entries mean that the training build had inlined some of them early. */
static void count_entries(struct found *found, double calls)
{
    if (found->is_whole)
        found->record.entries = found->record.entries > 0 ? calls : 0;
    else if (found->record.entries > 0 && calls > 1.1 * found->record.entries)
        trained_scale(&found->record, fmin(calls, PORTABLE_LARGEST_COUNT) / found->record.entries);
}

bool portable_apply(struct graph *graph, bool at_link)
{
    struct application application = {.graph = graph};
    struct provenance provenance = host->feedback->provenance();
    const struct trained *record = &application.found.record;
    sketch_take(&application.sketch, graph);
    stop_at(lookup_function(&profile, &application.sketch.function, provenance.is_public,
                            &application.found));
    count_entries(&application.found, provenance.calls);
    bool changed = record->entries > 0 ? give_counts(&application, at_link)
                                       : record->symbol && graph_is_measured(graph);
    if (changed && record->entries <= 0)
        unreached_guess(graph);
    if (changed && at_link)
        estimate_trips(graph);
    if (changed) {
        host->write_graph(graph);
        host->feedback->adopt(record->entries > 0, record->first_run);
    }
    if (record->entries > 0)
        give_histograms(&application);
    if (options.report)
        report_match(&application);
    found_free(&application.found);
    sketch_free(&application.sketch);
    return changed;
}
