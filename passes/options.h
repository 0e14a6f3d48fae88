/* The plugin's arguments. */
#ifndef ODDS_PASSES_OPTIONS_H
#define ODDS_PASSES_OPTIONS_H

#include "profile/memory.h"

#include <stdbool.h>

enum predict_mode { PREDICT_LEARNED, PREDICT_CLASSIC, PREDICT_OFF };
enum verify_mode { VERIFY_TABLE, VERIFY_WARN, VERIFY_ERROR, VERIFY_OFF };
enum { REPAIR_ON, REPAIR_OFF };
/* A bit for each value of the key, in the order of its list. */
enum { WARN_HINTS = 1, WARN_COLD = 2, WARN_ERROR = 4 };

struct globs {
    ARRAY(const char *) patterns;
};

struct options {
    int predict, repair, verify, warn;
    int observe, costs, dump, map, disable, help;
    const char *report, *expectify, *rules, *model, *profile, *stamp;
    struct globs only, skip, pass;
};

extern struct options options;

/* Takes one argument; `value` is null for a bare key, and must outlive the compilation. Returns
   null, or a message for the caller to free. */
char *options_set(const char *name, const char *value);

/* The keys and their meanings, for the caller to free. */
char *options_help(void);

bool globs_match(const struct globs *globs, const char *text);

static inline bool options_predicts(void)
{
    return !options.observe && options.predict != PREDICT_OFF;
}

static inline bool options_repairs(void)
{
    return !options.observe && options.repair == REPAIR_ON;
}

static inline bool options_reports(void)
{
    return options.verify != VERIFY_OFF || options.costs || options.report;
}

#endif
