/* How far code is compiled for size, and the lines of a rules file that decide it. */
#ifndef ODDS_PREDICT_SIZE_LEVEL_H
#define ODDS_PREDICT_SIZE_LEVEL_H

#include <stdbool.h>

enum size_level { LEVEL_NO, LEVEL_BALANCED, LEVEL_MAX, LEVEL_COUNT };

static inline const char *size_level_name(enum size_level level)
{
    return level == LEVEL_NO ? "no" : level == LEVEL_BALANCED ? "balanced" : "max";
}

struct size_rule {
    enum size_level level;
    /* It is about the function's loops, and not the whole. */
    bool of_loops;
    char *pattern;
    int line;
};

#endif
