/* From a summary to facts. */
#ifndef ODDS_PREDICT_EXTRACT_H
#define ODDS_PREDICT_EXTRACT_H

#include "predict/branch.h"
#include "predict/evaluate.h"
#include "predict/survey.h"

/* Replaces `branches` by the function's. `hints` holds a probability for each edge, or a negative
   number. Facts of type text, and `safe_from_calls`, are filled only `with_texts`. */
void extract_branches(const struct shape *shape, const double *hints, bool with_texts,
                      struct branches *branches);

/* One branch during extraction, for the files that share the work. */
struct subject {
    const struct survey *survey;
    int block;
    /* For a switch, only `left` is set. */
    struct test test;
    bool with_texts;
};

void extract_arm(const struct subject *subject, int e, struct arm_facts *facts);
void extract_place(const struct subject *subject, struct branch_facts *facts);
void extract_operands(const struct subject *subject, struct branch_facts *facts);
bool is_safe_from_calls(const struct subject *subject);

/* Comes last, since it reads facts that the others fill. */
void extract_picks(const struct subject *subject, struct branch *branch, struct arm *arms);

/* What holds on an edge out of a branch or a switch. */
enum relation edge_relation(const struct graph *graph, const struct summary *summary, int e);

/* Facts are small, so that a report stays short. */
static inline int clamped(int64_t value)
{
    return value > MILLION ? MILLION : value < -MILLION ? -MILLION : (int)value;
}

#endif
