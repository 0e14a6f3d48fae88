/* A whole build's reports, summed up. */
#ifndef ODDS_TOOL_OVERVIEW_H
#define ODDS_TOOL_OVERVIEW_H

#include "tool/findings.h"
#include "tool/pass_sums.h"
#include "tool/report_paths.h"

#define MATCH_STATES "exact", "partial", "absent", "unrun"
enum match_state { MATCH_EXACT, MATCH_PARTIAL, MATCH_ABSENT, MATCH_UNRUN, MATCH_COUNT };

struct totals {
    int units, observed, links, functions;
    /* Problems in system headers, which were left out. */
    int hidden;
    bool has_feedback;
    /* Functions by how they matched a portable profile, and the branches of all but unrun ones. */
    int matches[MATCH_COUNT];
    double branches, matched;
};

/* All zeroes is an empty one. */
struct overview {
    bool shows_system, has_baseline;
    struct totals totals;
    /* Text numbers: GCC's versions, and a message for each report that was passed over. */
    ARRAY(int) compilers, damaged;
    struct pass_sums passes;
    struct findings findings;
    struct sources sources;
};

/* Reads the reports. A damaged one is named on stderr, adds nothing, and is taken off the list. */
void overview_load(struct overview *overview, struct report_paths *paths);
void overview_free(struct overview *overview);

static inline bool overview_has_profile(const struct overview *overview)
{
    const int *matches = overview->totals.matches;
    return matches[MATCH_EXACT] || matches[MATCH_PARTIAL] || matches[MATCH_ABSENT] ||
           matches[MATCH_UNRUN];
}

/* The share of branches that the portable profile matched. */
static inline double overview_matched(const struct overview *overview)
{
    return overview->totals.branches > 0 ? overview->totals.matched / overview->totals.branches : 1;
}

#endif
