#include "passes/roster.h"

#include "passes/function.h"
#include "passes/options.h"
#include "passes/report.h"

#include <stdlib.h>
#include <string.h>

struct roster roster;

static bool names_function(const struct globs *globs)
{
    const char *file = host->function_position().file;
    char *name = host->function_name();
    bool matches = globs_match(globs, name) || globs_match(globs, file) ||
                   (file && globs_match(globs, basename(file)));
    free(name);
    return matches;
}

struct watched *roster_enter(int id)
{
    while (roster.count <= id)
        *ARRAY_ADD(roster) = NULL;
    if (!roster.items[id]) {
        struct watched *function = roster.items[id] = allocate_zeroed(1, sizeof *function);
        function->pending = NONE;
        function->left_alone = (options.only.patterns.count && !names_function(&options.only)) ||
                               (options.skip.patterns.count && names_function(&options.skip));
        if (function->left_alone && options.report)
            report_left_alone("excluded by only= or skip=");
    }
    return roster.items[id];
}

struct watched *roster_watched(int id)
{
    struct watched *function = roster_enter(id);
    return function->left_alone ? NULL : function;
}

void roster_forget(int id)
{
    if (roster_find(id)) {
        watched_free(roster.items[id]);
        roster.items[id] = NULL;
    }
}
