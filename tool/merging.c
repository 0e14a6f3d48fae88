#include "tool/merging.h"

#include "profile/graph.h"
#include "profile/index_map.h"
#include "profile/match.h"
#include "tool/report_files.h"
#include "tool/report_paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Two records with this much in common are of one function. */
#define SAME_FUNCTION 0.5

struct folder {
    struct merging *merging;
    struct program_summary summary;
    /* The symbol that has each of the compiler's numbers. */
    struct index_map place_of_id;
    ARRAY(char *) symbols;
    struct portable reader;
};

static void weigh(struct merging *merging, int first, struct program_summary summary, double weight)
{
    for (int i = first; i < merging->functions.count && weight != 1; i++)
        trained_scale(&merging->functions.items[i], weight);
    merging->summary.runs += summary.runs * weight;
    merging->summary.largest += summary.largest * weight;
    merging->summary.sampled |= summary.sampled;
}

static char *add_record(struct merging *merging, struct portable *profile, size_t *at,
                        struct record_key *key)
{
    struct trained function = {0};
    char *problem = portable_read(profile, at, key, &function);
    if (function.symbol)
        *ARRAY_ADD(merging->functions) = function;
    return problem;
}

static void note_ids(struct folder *folder, json_t *ids)
{
    for (void *at = json_object_iter(ids); at; at = json_object_iter_next(ids, at)) {
        json_int_t id = json_integer_value(json_object_iter_value(at));
        if (id) {
            *index_map_at(&folder->place_of_id, id) = folder->symbols.count;
            *ARRAY_ADD(folder->symbols) = format_text("%s", json_object_iter_key(at));
        }
    }
}

static char *visit_line(void *context, const struct report_line *line)
{
    struct folder *folder = context;
    struct program_summary *summary = &folder->summary;
    json_t *record;
    struct record_key key;
    if (!report_line_is(line, "trained"))
        return NULL;
    char *problem = report_line_parse(line, &record);
    if (problem)
        return problem;
    portable_wrap(&folder->reader, "in its record", member_text(record, "trained"));
    size_t at = folder->reader.start;
    problem = at < folder->reader.end ? add_record(folder->merging, &folder->reader, &at, &key)
                                      : format_text("the record of a function is missing");
    note_ids(folder, json_object_get(record, "ids"));
    summary->runs = fmax(summary->runs, member_number(record, "program_runs"));
    summary->largest = fmax(summary->largest, member_number(record, "largest"));
    summary->sampled |= json_is_true(json_object_get(record, "sampled"));
    json_decref(record);
    return problem;
}

/* A unit knows the targets in other units only by number. */
static void name_targets(const struct folder *folder, struct histogram *histogram)
{
    struct histogram named = {.kind = HISTOGRAM_TARGETS, .total = histogram->total};
    for (int i = 0; i < histogram->bin_count; i++) {
        const struct bin *bin = &histogram->bins[i];
        int place = bin->value ? index_map_find(&folder->place_of_id, bin->value) : NONE;
        const char *symbol = place == NONE ? bin->symbol : folder->symbols.items[place];
        if (symbol)
            histogram_add(&named, 0, symbol, bin->count);
    }
    histogram_clear(histogram);
    *histogram = named;
}

char *merging_add_folder(struct merging *merging, const char *path, double weight)
{
    struct folder *folder = allocate_zeroed(1, sizeof *folder);
    struct report_paths paths = {0};
    int first = merging->functions.count;
    bool has_run = false;
    folder->merging = merging;
    char *problem = report_files_list(&paths, path);
    for (int i = 0; i < paths.all.count && !problem; i++)
        problem = report_file_read(paths.all.items[i], visit_line, folder);
    for (int i = first; i < merging->functions.count; i++) {
        struct histograms *histograms = &merging->functions.items[i].histograms;
        has_run |= merging->functions.items[i].entries > 0;
        for (int h = 0; h < histograms->all.count; h++)
            if (histograms->all.items[h].kind == HISTOGRAM_TARGETS)
                name_targets(folder, &histograms->all.items[h]);
    }
    if (!problem && !has_run)
        problem = format_text("%s: no report holds a run; compile with -fprofile-use or "
                              "-fauto-profile, optimisation and report=DIR",
                              path);
    folder->summary.runs = fmax(folder->summary.runs, 1);
    folder->summary.largest = fmax(folder->summary.largest, 1);
    weigh(merging, first, folder->summary, weight);
    report_paths_free(&paths);
    index_map_free(&folder->place_of_id);
    for (int i = 0; i < folder->symbols.count; i++)
        free(folder->symbols.items[i]);
    free((void *)folder->symbols.items);
    free(folder);
    return problem;
}

static void remember_key(struct record_key *kept, const struct record_key *key)
{
    kept->kind = key->kind;
    for (int i = 0; i < 3; i++) {
        free((void *)kept->words[i]);
        kept->words[i] = key->words[i] ? format_text("%s", key->words[i]) : NULL;
    }
}

char *merging_add_profile(struct merging *merging, const char *path, double weight, bool strict)
{
    struct portable *profile = allocate_zeroed(1, sizeof *profile);
    struct record_key key, last = {0};
    int first = merging->functions.count;
    char *problem = portable_open(profile, path);
    for (size_t at = profile->start, start = at; !problem && at < profile->end; start = at) {
        problem = add_record(merging, profile, &at, &key);
        if (!problem && strict && last.words[0] && record_key_compare(&last, &key) > 0)
            problem = portable_problem(profile, start,
                                       "this record is out of order, so a compilation may miss "
                                       "it; 'odds profile FILE -o FILE' sorts the file");
        remember_key(&last, &key);
    }
    remember_key(&last, &(struct record_key){0});
    weigh(merging, first, profile->summary, weight);
    portable_close(profile);
    free(profile);
    return problem;
}

static void add_histograms(struct trained *sum, const struct trained *function, int landmark,
                           double factor)
{
    const struct landmark *from = &function->landmarks.items[landmark];
    for (int h = 0; h < from->histogram_count; h++) {
        const struct histogram *part = &function->histograms.all.items[from->first_histogram + h];
        struct histogram *whole =
            landmark_histogram(sum, &sum->landmarks.items[sum->landmarks.count - 1], part->kind);
        histogram_merge(whole ? whole : trained_add_histogram(sum, part->kind), part, factor);
    }
}

/* A landmark that only `base` has is taken to behave alike in both. */
static void add_up(struct trained *base, const struct trained *other, const struct match *match)
{
    struct trained sum = {.symbol = format_text("%s", base->symbol),
                          .unit = format_text("%s", base->unit),
                          .entries = base->entries + other->entries,
                          .first_run = base->first_run,
                          .shared = base->shared};
    if (other->first_run && (!sum.first_run || other->first_run < sum.first_run))
        sum.first_run = other->first_run;
    for (int i = 0; i < base->landmarks.count; i++) {
        const struct landmark *landmark = &base->landmarks.items[i];
        double factor = match->landmark[i] == NONE ? sum.entries / base->entries : 1;
        trained_add_landmark(&sum, landmark->kind, format_text("%s", landmark->text));
        for (int w = landmark->first_way; w < landmark->first_way + landmark->way_count; w++) {
            struct way *way = trained_add_way(&sum);
            *way = base->ways.items[w];
            way->count *= factor;
            way->count += match->way[w] == NONE ? 0 : other->ways.items[match->way[w]].count;
        }
        add_histograms(&sum, base, i, factor);
        if (match->landmark[i] != NONE)
            add_histograms(&sum, other, match->landmark[i], 1);
    }
    trained_free(base);
    *base = sum;
}

/* Takes `other` in, if it is the same function. */
static bool absorb(struct trained *base, struct trained *other)
{
    struct match match;
    if (base->entries <= 0) {
        struct trained unrun = *base;
        *base = *other;
        *other = unrun;
    }
    if (other->entries <= 0)
        return true;
    match_find(&match, base, other);
    bool is_same = match_share(&match, base, other) >= SAME_FUNCTION;
    if (is_same)
        add_up(base, other, &match);
    match_free(&match);
    return is_same;
}

static int compare_names(const struct trained *a, const struct trained *b)
{
    int order = strcmp(a->symbol, b->symbol);
    return order ? order : strcmp(a->unit, b->unit);
}

static int compare_places(const void *a, const void *b)
{
    const struct trained *first = *(struct trained *const *)a,
                         *second = *(struct trained *const *)b;
    int order = compare_names(first, second);
    return order ? order : (first > second) - (first < second);
}

void merging_finish(struct merging *merging)
{
    int count = merging->functions.count, kept = 0;
    struct trained *sorted = reallocate(NULL, count + 1, sizeof *sorted);
    struct trained **places = (struct trained **)reallocate(NULL, count + 1, sizeof(void *));
    for (int i = 0; i < count; i++)
        places[i] = &merging->functions.items[i];
    qsort((void *)places, count, sizeof(void *), compare_places);
    for (int i = 0, group = 0; i < count; i++) {
        /* Most copies of an inline function never run, and say nothing by that. */
        bool is_used_up = places[i]->shared && places[i]->entries <= 0;
        if (group < kept && compare_names(&sorted[group], places[i]) != 0)
            group = kept;
        for (int k = group; k < kept && !is_used_up; k++)
            is_used_up = absorb(&sorted[k], places[i]);
        if (is_used_up)
            trained_free(places[i]);
        else
            sorted[kept++] = *places[i];
    }
    free((void *)places);
    free(merging->functions.items);
    merging->functions.items = sorted;
    merging->functions.count = merging->functions.capacity = kept;
}

void merging_free(struct merging *merging)
{
    for (int i = 0; i < merging->functions.count; i++)
        trained_free(&merging->functions.items[i]);
    free(merging->functions.items);
}
