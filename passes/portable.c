#include "passes/portable.h"

#include "passes/host_feedback.h"
#include "passes/lookup.h"
#include "passes/options.h"
#include "passes/portable_counts.h"
#include "passes/promotions.h"
#include "passes/report.h"
#include "passes/training.h"
#include "passes/unreached.h"

#include <math.h>
#include <stdlib.h>

/* A loop is short if this share of its entries make at most so many trips. */
#define SHORT_SHARE 0.9
enum { SHORT_TRIPS = 2 };

static struct portable profile;
static bool is_in_use;

struct application {
    struct graph *graph;
    struct sketch sketch;
    struct found found;
};

bool portable_is_wanted(bool has_own, bool guesses)
{
    return options.profile && !options.observe && !has_own && guesses;
}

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

bool portable_concerns(const char *symbol, bool has_count, double calls)
{
    if (has_count || calls > 0)
        return true;
    char *word = portable_word(symbol);
    bool has_run;
    stop_at(lookup_has_run(&profile, word, &has_run));
    free(word);
    return has_run;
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
        const struct landmark *theirs = found_partner(&application->found, i);
        for (int h = 0; theirs && h < theirs->histogram_count; h++)
            give_histogram(application, &now->landmarks.items[i],
                           &recorded[theirs->first_histogram + h]);
    }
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
        if (found_partner(&application->found, i))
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
    bool changed = record->entries > 0
                       ? portable_counts_give(graph, &application.sketch.function,
                                              &application.found, profile.summary.sampled, at_link)
                       : record->symbol && graph_is_measured(graph);
    if (changed && record->entries <= 0)
        unreached_guess(graph);
    if (changed && at_link)
        estimate_trips(graph);
    if (changed) {
        host->write_graph(graph);
        host->feedback->adopt(record->entries > 0, record->first_run);
    }
    /* On guesses, those optimisations would only make it larger. */
    if (changed && record->entries > 0)
        host->feedback->optimize_by_counts();
    if (record->entries > 0) {
        give_histograms(&application);
        if (at_link)
            promotions_plan(&application.sketch.listed);
        else
            host->feedback->write_histograms(&application.sketch.listed);
    }
    if (options.report)
        report_match(&application);
    found_free(&application.found);
    sketch_free(&application.sketch);
    return changed;
}
