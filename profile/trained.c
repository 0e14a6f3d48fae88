#include "profile/trained.h"

#include "profile/index_map.h"

#include <ctype.h>
#include <stdlib.h>

double landmark_runs(const struct trained *function, const struct landmark *landmark)
{
    double runs = 0;
    for (int w = 0; w < landmark->way_count; w++)
        runs += landmark_ways(function, landmark)[w].count;
    return runs;
}

struct histogram *landmark_histogram(const struct trained *function,
                                     const struct landmark *landmark, enum histogram_kind kind)
{
    for (int h = 0; h < landmark->histogram_count; h++)
        if (function->histograms.all.items[landmark->first_histogram + h].kind == kind)
            return &function->histograms.all.items[landmark->first_histogram + h];
    return NULL;
}

static void hash_details(struct landmark *landmark)
{
    /* The greatest detail that the character in hand is part of. */
    enum detail reach = DETAIL_SKELETON;
    for (enum detail detail = 0; detail < DETAILS; detail++)
        landmark->hash[detail] = landmark->kind + 1;
    for (const char *at = landmark->text; *at; at++) {
        unsigned char c = *at;
        if (!isalnum(c) && c != '_')
            reach = DETAIL_SKELETON;
        else if (reach == DETAIL_SKELETON && at > landmark->text && at[-1] == '$')
            reach = DETAIL_ALL;
        else if (reach == DETAIL_SKELETON && !isdigit(c))
            reach = DETAIL_SHAPE;
        for (enum detail detail = 0; detail <= reach; detail++)
            landmark->hash[detail] = hash_word(landmark->hash[detail], c);
    }
}

struct landmark *trained_add_landmark(struct trained *function, enum landmark_kind kind, char *text)
{
    struct landmark *landmark = ARRAY_ADD(function->landmarks);
    *landmark = (struct landmark){.kind = kind,
                                  .first_way = function->ways.count,
                                  .first_histogram = function->histograms.all.count};
    landmark->text = text;
    hash_details(landmark);
    return landmark;
}

struct way *trained_add_way(struct trained *function)
{
    struct way *way = ARRAY_ADD(function->ways);
    *way = (struct way){0};
    function->landmarks.items[function->landmarks.count - 1].way_count++;
    return way;
}

struct histogram *trained_add_histogram(struct trained *function, enum histogram_kind kind)
{
    struct histogram *histogram = ARRAY_ADD(function->histograms.all);
    *histogram = (struct histogram){.kind = kind};
    function->landmarks.items[function->landmarks.count - 1].histogram_count++;
    return histogram;
}

uint64_t trained_likeness(const struct trained *function)
{
    uint64_t hash = 0;
    for (int i = 0; i < function->landmarks.count; i++)
        hash = hash_word(hash, function->landmarks.items[i].hash[DETAIL_SHAPE]);
    return hash;
}

void trained_scale(struct trained *function, double factor)
{
    function->entries *= factor;
    for (int w = 0; w < function->ways.count; w++)
        function->ways.items[w].count *= factor;
    for (int h = 0; h < function->histograms.all.count; h++) {
        struct histogram *histogram = &function->histograms.all.items[h], old = *histogram;
        *histogram = (struct histogram){old.kind, old.block, old.site, old.value, 0, 0, NULL};
        histogram_merge(histogram, &old, factor);
        histogram_clear(&old);
    }
}

void trained_free(struct trained *function)
{
    for (int i = 0; i < function->landmarks.count; i++)
        free(function->landmarks.items[i].text);
    free(function->landmarks.items);
    free(function->ways.items);
    histograms_free(&function->histograms);
    free(function->symbol);
    free(function->unit);
    *function = (struct trained){0};
}
