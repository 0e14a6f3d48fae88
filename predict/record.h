/* Branches in a report file; docs/reports.md describes the format. Facts are stored by position,
   and each file says what the positions mean, so it still opens when the table of facts has
   changed. */
#ifndef ODDS_PREDICT_RECORD_H
#define ODDS_PREDICT_RECORD_H

#include "predict/branch.h"
#include "profile/json_text.h"

#define REPORT_FORMAT "odds-report"
#define REPORT_SUFFIX ".odds.jsonl"
enum { REPORT_VERSION = 1 };

/* Probabilities are stored as integers, finer than GCC's own. */
#define RECORDED_ONE 1e9

json_t *record_schema(void);

/* The first member is "runs", so that a reader can pass over branches that never ran unparsed. */
json_t *record_branch(const struct branch *branch, const struct arm *arms);

/* Where a file's facts go in today's tables. */
struct schema {
    struct column {
        /* The place among the branch's or the arm's facts, or NONE if there is no such fact now. */
        int fact;
        bool is_text;
        /* Today's value for each stored one, for a choice. */
        ARRAY(int) choices;
    } * columns;
    int branch_columns, arm_columns;
};

/* These return null, or what is wrong. */
const char *record_read_schema(const json_t *record, struct schema *schema);
const char *record_read_branch(const json_t *record, const struct schema *schema,
                               struct branches *branches);

void schema_free(struct schema *schema);

#endif
