/* At the link, GCC has made its guesses at indirect calls before a portable profile is applied.
   These are the ones that the profile adds. */
#ifndef ODDS_PASSES_PROMOTIONS_H
#define ODDS_PASSES_PROMOTIONS_H

#include "profile/histogram.h"

/* Takes the histograms of the function in hand. */
void promotions_plan(const struct histograms *listed);

/* Call once every function has its counts, since only then is it known what is hot. */
void promotions_make(void);

#endif
