/* Finds what is wrong with a profile, and which of that is new. */
#ifndef ODDS_PASSES_VERIFY_H
#define ODDS_PASSES_VERIFY_H

#include "profile/lineage.h"

/* Name, column heading, and how a diagnostic words the two numbers. */
// clang-format off
#define FAULTS(X) \
    X(INCOMING, "in", "incoming counts add up to %.0f, but its count is %.0f") \
    X(OUTGOING, "out", "outgoing probabilities add up to %.1f%%, not %.0f%%") \
    X(UNINITIALIZED, "unset", "%.0f of its %.0f counts and probabilities are uninitialized") \
    X(TRIPS, "trips", "its loop runs %.1f times by the profile, but %.1f by its bound or estimate") \
    X(ESTIMATE, "bound", "its loop is estimated to run %.0f times, but is bounded by %.0f") \
    X(LOST_LOOP, "lost", "loop %.0f was dropped and found again as loop %.0f, without its annotations") \
    X(CALL, "calls", "the call graph counts %.0f, but the block %.0f") \
    X(NOTE, "notes", "its REG_BR_PROB note says %.2f%%, but its edge %.2f%%") \
    X(COLD_SECTION, "cold", "it is in the cold partition with a count of %.0f, not %.0f")
// clang-format on

#define AS_FAULT(name, heading, wording) FAULT_##name,
enum fault { FAULTS(AS_FAULT) FAULT_COUNT };

extern const char *const fault_headings[FAULT_COUNT];

struct finding {
    enum fault fault;
    int block;
    double found, expected;
    /* The executions that it concerns: in the run if there was one, and otherwise for each call. */
    double weight;
};

struct findings {
    ARRAY(struct finding) all;
};

/* Replaces `findings` by all that can be seen in this graph alone. */
void verify_graph(const struct graph *graph, struct findings *findings);

/* Adds the loops that lost what the compiler knew of them. `restore` gives back what is only an
   estimate; a bound or a pragma may not hold for the new loop. */
void verify_loops_kept(const struct graph *before, struct graph *after,
                       const struct lineage *lineage, bool restore, struct findings *findings);

/* Whether that can find anything, which is cheaper to learn than a lineage. */
bool verify_loop_may_be_lost(const struct graph *before, const struct graph *after);

/* Whether a finding is what a call that does not return, or returns twice, does to measured counts.
 */
bool finding_could_be_real(const struct graph *graph, const struct finding *finding);

/* The trips that a loop's bound or estimate demands in place of `trips`, or 0 if they agree. */
double loop_trips_demanded(const struct graph *graph, int loop, double trips);

/* A loop's trips by the counts, or 0 if they are too small to tell. */
double loop_trips_counted(const struct graph *graph, int loop);

#endif
