/* Gathers trained functions from report folders and profiles into one profile. Functions that
   return `char *` give null, or a message for the caller to free. */
#ifndef ODDS_TOOL_MERGING_H
#define ODDS_TOOL_MERGING_H

#include "profile/portable.h"

struct merging {
    struct program_summary summary;
    ARRAY(struct trained) functions;
};

char *merging_add_folder(struct merging *merging, const char *path, double weight);

/* With `strict`, records out of order are a problem. */
char *merging_add_profile(struct merging *merging, const char *path, double weight, bool strict);

/* Sorts, and adds up the records of one function. Where they differ, the earliest gives the shape.
   Those that differ too much both stay. */
void merging_finish(struct merging *merging);

void merging_free(struct merging *merging);

#endif
