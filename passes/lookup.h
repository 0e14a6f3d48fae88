/* Finds a function's record in a portable profile, even if it has been moved or renamed. */
#ifndef ODDS_PASSES_LOOKUP_H
#define ODDS_PASSES_LOOKUP_H

#include "profile/match.h"
#include "profile/portable.h"

struct found {
    /* Without a symbol if there is none. */
    struct trained record;
    struct match match;
    double share;
    /* The record is that of the function that this one was split from. */
    bool is_whole;
};

/* These return null, or what is wrong with the profile, for the caller to free. */
char *lookup_function(struct portable *profile, const struct trained *now, bool is_public,
                      struct found *found);
char *lookup_has_run(struct portable *profile, const char *symbol, bool *has_run);

/* The recorded landmark that goes with one of the function's, or null. */
const struct landmark *found_partner(const struct found *found, int landmark);

void found_free(struct found *found);

#endif
