/* The `profile` key: gives each function the counts that a portable profile has for it. */
#ifndef ODDS_PASSES_PORTABLE_H
#define ODDS_PASSES_PORTABLE_H

#include "profile/graph.h"
#include "profile/portable.h"

/* `has_own`: the compiler reads or collects counts of its own. `guesses`: it estimates a profile.
 */
bool portable_is_wanted(bool has_own, bool guesses);

/* Opens the profile. Returns null, or a message for the caller to free. */
char *portable_start(void);

/* Whether measured counts in this compilation come from a portable profile. */
bool portable_is_in_use(void);
const struct program_summary *portable_summary(void);

/* At the link: whether a function's body is worth loading. `has_count` is by an older profile, and
   `calls` as in `struct provenance`. */
bool portable_concerns(const char *symbol, bool has_count, double calls);

/* Expects predictions in the graph, and the function's callers to be done. At the link, counts that
   are right already stay. Returns whether it changed the graph, which it then has stored. */
bool portable_apply(struct graph *graph, bool at_link);

#endif
