/* What became of hints, as warnings and as records for the report. */
#ifndef ODDS_PASSES_HINT_LOG_H
#define ODDS_PASSES_HINT_LOG_H

#include "passes/pipeline.h"
#include "passes/trail.h"

/* Why a hint is followed no further. The first two are failures, and the rest are not. */
#define ENDINGS(X)                                                                                 \
    X(INVERTED, "inverted")                                                                        \
    X(SKEWED, "skewed")                                                                            \
    X(DROPPED, "dropped")                                                                          \
    X(FOLDED, "folded")                                                                            \
    X(FORCED, "forced")                                                                            \
    X(BOUNDED, "bounded")                                                                          \
    X(RECOUNTED, "recounted")

#define AS_ENDING(name, word) ENDING_##name,
enum ending { ENDINGS(AS_ENDING) ENDING_COUNT };

extern const char *const ending_words[ENDING_COUNT];

/* `rate` is that of the rare outcome after the pass. */
void hint_log_ending(const struct followed *hint, enum ending ending, const struct pass *pass,
                     double rate);

/* Adds the measured counts of one copy of a hint. */
void hint_log_run(const struct followed *hint, const struct hint_sum *tally);

/* Judges the measured hints, now that all copies are in. */
void hint_log_finish(void);

#endif
