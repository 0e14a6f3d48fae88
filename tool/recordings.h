/* The branches in folders of report files. */
#ifndef ODDS_TOOL_RECORDINGS_H
#define ODDS_TOOL_RECORDINGS_H

#include "predict/branch.h"
#include "tool/report_files.h"
#include "tool/report_paths.h"

/* All but `line` and `column` are text numbers. */
struct origin {
    int function, file, line, column;
};

struct recorded_program {
    /* The folder that its reports lie in. */
    char *name;
    /* Its branches follow each other. */
    int first_branch, branch_count;
    double runs;
};

struct recordings {
    ARRAY(struct recorded_program) programs;
    struct branches branches;
    /* By branch. */
    ARRAY(struct origin) origins;
    /* Files that were passed over, each with a message on stderr. */
    int damaged;
};

/* Adds the reports in a folder and below it; each folder that holds some is one program. A function
   that several of a program's units hold counts once, with the sum of its counts. Branches that
   never ran are left out unless `all`. Returns null, or a message for the caller to free. */
char *recordings_load(struct recordings *recordings, const char *folder, bool all);

/* The same for chosen reports. Facts that they lack are named on stderr, unless `folder` is null.
 */
void recordings_load_paths(struct recordings *recordings, const struct report_paths *paths,
                           const char *folder, bool all);

/* Adds the branches that ran, from several folders. It is a problem if none did. */
char *recordings_load_runs(struct recordings *recordings, char *const *folders, int count);

void recordings_free(struct recordings *recordings);

/* For fitting, a branch weighs its executions to this power. Run time follows executions, but at
   full weight a program's few hottest branches would be all that is learned of it. */
#define WEIGHT_EXPONENT 0.7

double branch_runs(const struct branches *branches, const struct branch *branch);

#endif
