/* What a build's reports have to say about single places, in one shape. */
#ifndef ODDS_TOOL_FINDINGS_H
#define ODDS_TOOL_FINDINGS_H

#include "tool/report_files.h"
#include "tool/sources.h"

/* In the order of showing. Problems count towards thresholds; the others have no level in SARIF. */
// clang-format off
#define FINDING_KINDS(X) \
    X(UNLINKED, "link-without-plugin", "warning", "Links without the plugin", \
      "Objects were compiled with -flto and the plugin, but no link with the plugin followed.") \
    X(CHANGED, "changed-source", "warning", "Sources that changed since they were compiled", \
      "The file is not what the compiler read, so lines in its findings may be off.") \
    X(WRONG_HINT, "wrong-hint", "warning", "Hints that runs contradict", \
      "The outcome that the hint calls unlikely was frequent in the measured run.") \
    X(LOST_HINT, "lost-hint", "warning", "Hints that a pass lost", \
      "A pass skewed, inverted or dropped the probability that the hint asks for.") \
    X(DAMAGE, "damage", "note", "Damage that was not repaired", \
      "A pass left the function's counts and probabilities at odds with each other.") \
    X(UNMATCHED, "unmatched", "note", "Functions that the portable profile does not match", \
      "Some or all of the function's branches are not in the profile, and were predicted.") \
    X(COLD_LOOP, "cold-loop", "note", "Loops compiled for size", \
      "GCC takes the loop for cold, and so does not align, unroll or vectorise it.") \
    X(MISPREDICTION, "misprediction", NULL, "Worst predictions", \
      "The arm predicted to be likeliest was not the most frequent one.") \
    X(OPAQUE_CALL, "opaque-call", NULL, "Hottest calls in loops with unknown side effects", \
      "GCC must assume that the call changes memory, and so reloads what the loop reads.") \
    X(LEFT_ALONE, "left-alone", NULL, "Functions left alone", \
      "The plugin neither predicted nor checked the function.")
// clang-format on

#define AS_KIND(constant, name, level, title, meaning) KIND_##constant,
enum finding_kind { FINDING_KINDS(AS_KIND) KIND_COUNT };

extern const struct kind {
    const char *name, *level, *title, *meaning;
} finding_kinds[KIND_COUNT];

static inline bool kind_is_problem(int kind)
{
    return finding_kinds[kind].level;
}

static inline bool kind_has_weight(int kind)
{
    return kind > KIND_CHANGED && kind != KIND_LEFT_ALONE;
}

/* The kind of this name, or NONE. */
int kind_named(const char *name, size_t length);

/* Files, names and words are text numbers, and 0 where there is none. */
struct finding {
    enum finding_kind kind;
    int file, line, column, function;
    /* The pass, the callee or the unit. */
    int subject;
    int message;
    double weight;
    /* In `causes`, the nearest first. */
    int first_cause, cause_count;
    bool in_baseline;
};

struct findings {
    ARRAY(struct finding) of[KIND_COUNT];
    ARRAY(struct cause { int text, file, line; }) causes;
};

/* The text number of a symbol's name for people: demangled, and without a clone's suffix. */
int symbol_name(const char *symbol);

/* A finding with the record's place, function and weight. */
struct finding finding_at(enum finding_kind kind, const json_t *head, const json_t *record);

/* Words the record, which is of the finding's kind. Returns false if it shows nothing amiss. Only a
   cold loop needs `findings` and `head`. */
bool finding_word(struct finding *finding, struct findings *findings, const json_t *head,
                  const json_t *record);

/* Makes one of the copies that several units or functions hold, and puts the heaviest first.
   Copies' weights add up if they were `measured`. */
void findings_rank(struct findings *findings, bool measured);

/* Keeps the heaviest of a kind, and gives the weight that a new one must exceed to be among them.
 */
double findings_trim(struct findings *findings, enum finding_kind kind, int kept);

/* With its place, for the caller to free. */
char *cause_describe(const struct cause *cause, const struct sources *sources);

/* The message with the chain of causes, for the caller to free. */
char *finding_describe(const struct finding *finding, const struct findings *findings,
                       const struct sources *sources);

/* Stays the same when lines move, or the project does. */
uint64_t finding_key(const char *kind, const char *file, const char *function, const char *subject);
uint64_t finding_own_key(const struct finding *finding, const struct sources *sources);

void findings_free(struct findings *findings);

#endif
