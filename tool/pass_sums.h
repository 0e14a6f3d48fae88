/* What each pass did to the profile, summed over the units of a build. */
#ifndef ODDS_TOOL_PASS_SUMS_H
#define ODDS_TOOL_PASS_SUMS_H

#include "profile/index_map.h"
#include "profile/memory.h"

#include <jansson.h>
#include <stdbool.h>

struct pass_sum {
    /* A text number. */
    int name;
    /* Its place in the pipeline. */
    int order;
    double found, repaired, weight, size, time;
    /* What was found, by the headings of the verify table. */
    json_t *faults;
};

/* All zeroes is an empty one. */
struct pass_sums {
    ARRAY(struct pass_sum) all;
    /* Some unit recorded `size` and `time`. */
    bool has_costs;
    struct index_map places;
};

/* `record` is a report's line for a pass. */
void pass_sums_add(struct pass_sums *sums, const json_t *record);

/* Puts the heaviest first. Call it once, after the last record. */
void pass_sums_rank(struct pass_sums *sums);

void pass_sums_free(struct pass_sums *sums);

#endif
