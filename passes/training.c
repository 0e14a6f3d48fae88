#include "passes/training.h"

#include "passes/estimate.h"
#include "passes/host_feedback.h"
#include "passes/host_sizes.h"
#include "passes/report.h"
#include "predict/landmarks.h"
#include "profile/portable.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void sketch_take(struct sketch *sketch, const struct graph *graph)
{
    struct provenance provenance = host->feedback->provenance();
    *sketch = (struct sketch){.function = {.symbol = portable_word(host->function_symbol()),
                                           .unit = portable_word(basename(provenance.unit)),
                                           .shared = provenance.is_shared}};
    host->feedback->list_histograms(&sketch->listed);
    landmarks_find(&sketch->function, graph, estimate_read_summary(graph), &sketch->listed);
}

void sketch_free(struct sketch *sketch)
{
    trained_free(&sketch->function);
    histograms_free(&sketch->listed);
}

void training_expect(struct watched *function)
{
    const struct graph *graph = &function->graph;
    function->sketch = allocate_zeroed(1, sizeof *function->sketch);
    sketch_take(function->sketch, graph);
    const struct trained *trained = &function->sketch->function;
    for (int i = 0; i < trained->landmarks.count; i++) {
        const struct landmark *landmark = &trained->landmarks.items[i];
        if (landmark->way_count)
            watched_tag(function, landmark->block)->landmark = i + 1;
        /* Only an edge's place among those of its block outlasts the pass. */
        for (int w = 0; w < landmark->way_count; w++)
            landmark_ways(trained, landmark)[w].edge -=
                graph->blocks.items[landmark->block].first_succ;
    }
}

double mean_trips(const struct graph *graph, int loop)
{
    struct count header = graph->blocks.items[graph->loops.items[loop].header].count;
    double entered = count_to_double(loop_inflow(graph, loop));
    return entered >= 1 ? round(count_to_double(header) / entered) : 0;
}

/* A probability is too coarse for a rare way out of a long loop, so a block's count comes first. */
static double taken(const struct graph *graph, int e)
{
    const struct block *target = &graph->blocks.items[edge_target(graph, e)];
    struct count count = edge_count(graph, e);
    double runs = count_to_double(graph->blocks.items[edge_source(graph, e)].count);
    double exact = count_to_double(target->count);
    bool agrees = fabs(exact - count_to_double(count)) <= 1 + runs / PROBABILITY_ONE;
    return target->pred_count == 1 && agrees ? exact : count_to_double(count);
}

static void count_landmark(struct trained *trained, const struct landmark *landmark,
                           const struct graph *graph, int b)
{
    const struct block *block = &graph->blocks.items[b];
    for (int w = 0; w < landmark->way_count; w++) {
        struct way *way = landmark_ways(trained, landmark) + w;
        way->count +=
            way->edge < block->succ_count ? taken(graph, block->first_succ + way->edge) : 0;
    }
    struct histogram *trips = landmark_histogram(trained, landmark, HISTOGRAM_TRIPS);
    if (!trips || block->loop == NONE)
        return;
    int64_t entered = (int64_t)count_to_double(loop_inflow(graph, block->loop));
    histogram_add(trips, (int64_t)mean_trips(graph, block->loop), NULL, entered);
    trips->total += entered;
}

static void count_values(struct sketch *sketch)
{
    struct histograms *histograms = &sketch->function.histograms;
    for (int h = 0; h < histograms->all.count; h++) {
        struct histogram *histogram = &histograms->all.items[h];
        if (histogram->kind != HISTOGRAM_TRIPS)
            histogram_merge(histogram, &sketch->listed.all.items[histogram->site], 1);
        for (int i = 0; i < histogram->bin_count; i++) {
            char *symbol = histogram->bins[i].symbol;
            histogram->bins[i].symbol = symbol ? portable_word(symbol) : NULL;
            free(symbol);
        }
    }
}

static json_t *describe_names(void)
{
    struct target_names names = {0};
    json_t *ids = json_object();
    host->feedback->list_names(&names);
    for (int i = 0; i < names.all.count; i++) {
        char *word = portable_word(names.all.items[i].symbol);
        json_object_set_new(ids, word, json_integer(names.all.items[i].id));
        free(word);
    }
    free(names.all.items);
    return ids;
}

static void add_record(const struct trained *trained)
{
    struct training training = host->sizes->training();
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    portable_write_function(out, trained);
    (void)fclose(out);
    report_add(json_pack("{s:s,s:o,s:I,s:I,s:b}", "trained", text, "ids", describe_names(),
                         "program_runs", (json_int_t)training.runs, "largest",
                         (json_int_t)training.largest_count, "sampled", training.is_sampled));
    free(text);
}

void training_record(struct watched *function)
{
    const struct graph *graph = &function->graph;
    /* The pass that reads samples also inlines, so what was captured before it fits no later list.
     */
    if (!function->sketch)
        training_expect(function);
    else if (graph_is_measured(graph))
        host->feedback->fill_histograms(&function->sketch->listed);
    struct trained *trained = &function->sketch->function;
    if (graph_is_measured(graph)) {
        trained->entries = count_to_double(graph->blocks.items[GRAPH_ENTRY].count);
        trained->first_run = host->feedback->provenance().first_run;
        count_values(function->sketch);
    }
    FOR_BLOCKS (b, graph) {
        int place = function->tags ? function->tags[b].landmark : 0;
        if (place) {
            count_landmark(trained, &trained->landmarks.items[place - 1], graph, b);
            function->tags[b].landmark = 0;
        }
    }
    if (strlen(trained->symbol) <= PORTABLE_LONGEST_SYMBOL)
        add_record(trained);
    sketch_free(function->sketch);
    free(function->sketch);
    function->sketch = NULL;
}
