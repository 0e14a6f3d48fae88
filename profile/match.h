/* Pairs the landmarks of a function as it is now with those that were recorded.

   Landmarks that look like no other are paired first, wherever they have moved to. The stretches
   between them are then aligned in order, for the greatest sum of likeness. Where another alignment
   is as good and would give a landmark other odds, or none, it stays unpaired. The work is linear,
   but for each stretch, which costs the product of its two lengths up to a limit. */
#ifndef ODDS_PROFILE_MATCH_H
#define ODDS_PROFILE_MATCH_H

#include "profile/trained.h"

struct match {
    /* By landmark and by way of the present function: the recorded one, or NONE. */
    int *landmark, *way;
    /* How many landmarks are paired, and the sum of their likeness. */
    int paired, likeness;
    /* Every landmark and way of both is paired, in order. */
    bool exact;
};

void match_find(struct match *match, const struct trained *now, const struct trained *then);
void match_free(struct match *match);

/* The share of both functions' landmarks that are paired, or 1 if they have none. */
double match_share(const struct match *match, const struct trained *now,
                   const struct trained *then);

#endif
