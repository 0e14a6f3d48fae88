/* A function as a portable profile knows it: a row of landmarks, each named by what the source
   says there, with what training saw. */
#ifndef ODDS_PROFILE_TRAINED_H
#define ODDS_PROFILE_TRAINED_H

#include "profile/histogram.h"

#include <stdbool.h>

enum landmark_kind {
    LANDMARK_IF,
    /* A computed goto too. */
    LANDMARK_SWITCH,
    LANDMARK_CALL,
    LANDMARK_DIVIDE,
    LANDMARK_STRING,
    LANDMARK_KINDS
};

/* How much of a landmark's text is compared. */
enum detail {
    DETAIL_ALL,
    /* Without the names of local variables, which start with '$'. */
    DETAIL_SHAPE,
    /* Without any names. */
    DETAIL_SKELETON,
    DETAILS
};

enum { SCENT_BITS = 12, SCENT_MASK = (1 << SCENT_BITS) - 1 };
#define LABEL_DEFAULT INT64_MIN

/* One way on from a branch. An if has two, and its text holds on the first. */
struct way {
    /* The lowest value of a case. */
    int64_t label;
    /* Hashes of what it calls and stores, 0 if nothing, and of the branch that it leads to. */
    uint16_t does, next;
    double count;
    /* In the graph that it was taken from, if any. */
    int edge;
};

struct landmark {
    enum landmark_kind kind;
    char *text;
    uint64_t hash[DETAILS];
    int first_way, way_count;
    int first_histogram, histogram_count;
    /* In the graph that it was taken from, if any. */
    int block;
};

struct trained {
    /* The unit is its source file's name, without folders. */
    char *symbol, *unit;
    double entries;
    /* Its place in the order of first calls, from 1, or 0. */
    int first_run;
    /* Any unit may hold a copy, as of an inline function or a template. */
    bool shared;
    ARRAY(struct landmark) landmarks;
    ARRAY(struct way) ways;
    struct histograms histograms;
};

static inline struct way *landmark_ways(const struct trained *function,
                                        const struct landmark *landmark)
{
    return function->ways.items + landmark->first_way;
}

double landmark_runs(const struct trained *function, const struct landmark *landmark);

/* Null if it has none of the kind. */
struct histogram *landmark_histogram(const struct trained *function,
                                     const struct landmark *landmark, enum histogram_kind kind);

/* These add to the end: a landmark, which takes the text over, or a part of the last one. */
struct landmark *trained_add_landmark(struct trained *function, enum landmark_kind kind,
                                      char *text);
struct way *trained_add_way(struct trained *function);
struct histogram *trained_add_histogram(struct trained *function, enum histogram_kind kind);

/* Stays the same when the function or its variables are renamed. */
uint64_t trained_likeness(const struct trained *function);

void trained_scale(struct trained *function, double factor);
void trained_free(struct trained *function);

#endif
