#include "passes/watch.h"

#include "passes/check.h"
#include "passes/estimate.h"
#include "passes/options.h"
#include "passes/report.h"
#include "passes/sites.h"

#include <stdlib.h>
#include <string.h>

const struct host *host;

static ARRAY(struct watched *) functions;
static bool awaits_counts;

char *watch_prepare(void)
{
    return estimate_start();
}

void watch_start(const struct host *compiler, bool counts_follow)
{
    host = compiler;
    awaits_counts = counts_follow;
}

static struct watched *find(int id)
{
    return id < functions.count ? functions.items[id] : NULL;
}

static bool names_function(const struct globs *globs)
{
    const char *file = host->function_position().file;
    char *name = host->function_name();
    bool matches = globs_match(globs, name) || globs_match(globs, file) ||
                   (file && globs_match(globs, basename(file)));
    free(name);
    return matches;
}

static struct watched *find_or_add(int id)
{
    while (functions.count <= id)
        *ARRAY_ADD(functions) = NULL;
    if (!functions.items[id]) {
        struct watched *function = functions.items[id] = allocate_zeroed(1, sizeof *function);
        function->pending = NONE;
        function->left_alone = (options.only.patterns.count && !names_function(&options.only)) ||
                               (options.skip.patterns.count && names_function(&options.skip));
    }
    return functions.items[id];
}

static enum response response_to(enum role role, enum profile_state state)
{
    if (state != PROFILE_STATE_PRESENT)
        return RESPONSE_FOLLOW;
    /* GCC's estimate is unbalanced on purpose, in long loops and at recursive calls. */
    if (role == ROLE_ESTIMATES)
        return options_predicts() && !awaits_counts ? RESPONSE_FOLLOW : RESPONSE_ACCEPT;
    if (awaits_counts && options_repairs())
        return RESPONSE_POSTPONE;
    return options_repairs()   ? RESPONSE_REPAIR
           : options_reports() ? RESPONSE_REPORT
                               : RESPONSE_FOLLOW;
}

static void account_costs(struct watched *function, struct pass *pass, bool counts)
{
    struct costs now = host->measure_costs();
    if (counts) {
        pass->change.size += now.size - function->costs.size;
        pass->change.time += now.time - function->costs.time;
    }
    function->costs = now;
}

static void look(struct watched *function, int pass)
{
    uint64_t fingerprint = host->fingerprint();
    if (fingerprint != function->fingerprint || (function->postponed && !awaits_counts)) {
        function->fingerprint = fingerprint;
        check_after_pass(function, pass, response_to(pipeline_pass(pass)->role, host->state()));
    }
    function->edits.count = 0;
}

void watch_pass_starts(int id, int pass)
{
    enum profile_state state = host->state();
    enum role role = pipeline_pass(pass)->role;
    struct watched *function = find(id);
    if (state == PROFILE_STATE_NONE && role != ROLE_READS_FEEDBACK)
        return;
    /* Until there is a profile, only captured hints need following. */
    if (state == PROFILE_STATE_COMING && role != ROLE_INLINES_EARLY && role != ROLE_ESTIMATES &&
        !(function && function->tags))
        return;
    function = find_or_add(id);
    if (function->left_alone)
        return;
    if (role == ROLE_ESTIMATES)
        function->awaits_estimate = state == PROFILE_STATE_COMING;
    if (role == ROLE_INLINES)
        sites_collect();
    if (state == PROFILE_STATE_PRESENT && !function->graph.blocks.count) {
        look(function, PASS_NEW_BODY);
        if (options.costs)
            account_costs(function, NULL, false);
    }
    function->pending = pass;
}

static bool needs_predictions(void)
{
    return options_predicts() || options.report;
}

static void capture_hints(struct watched *function, int pass)
{
    if (!needs_predictions() || !host->has_hints())
        return;
    look(function, pass);
    estimate_capture_hints(function);
}

static void release_predictions(struct watched *function)
{
    if (options.report)
        report_predictions(function);
    if (options_predicts())
        estimate_apply(function);
    estimate_forget(function);
}

void watch_pass_ended(int id)
{
    struct watched *function = find(id);
    if (!function || function->pending == NONE)
        return;
    int pass = function->pending;
    enum role role = pipeline_pass(pass)->role;
    enum profile_state state = host->state();
    function->pending = NONE;
    if (role == ROLE_READS_FEEDBACK)
        awaits_counts = false;
    if (role == ROLE_INLINES_EARLY && state == PROFILE_STATE_COMING) {
        capture_hints(function, pass);
        return;
    }
    look(function, pass);
    if (state != PROFILE_STATE_PRESENT)
        return;
    if (role == ROLE_READS_FEEDBACK && function->branches.all.count)
        release_predictions(function);
    if (role == ROLE_INLINES && options_predicts() && !graph_is_measured(&function->graph) &&
        !count_is_never(function->graph.blocks.items[GRAPH_ENTRY].count) && host->has_hints())
        estimate_inlined_hints(function);
    if (options.costs)
        account_costs(function, pipeline_pass(pass),
                      role != ROLE_ESTIMATES && role != ROLE_READS_FEEDBACK &&
                          role != ROLE_EXPANDS);
}

void watch_edit(int id, struct edit edit)
{
    struct watched *function = find(id);
    if (function && function->pending != NONE && function->graph.blocks.count)
        *ARRAY_ADD(function->edits) = edit;
}

void watch_estimate(int id)
{
    struct watched *function = find(id);
    if (!function || function->left_alone || !function->awaits_estimate)
        return;
    function->awaits_estimate = false;
    if (!needs_predictions())
        return;
    estimate_predict(function);
    if (!awaits_counts)
        release_predictions(function);
    if (options.costs)
        account_costs(function, NULL, false);
}

void watch_forget(int id)
{
    if (find(id)) {
        watched_free(functions.items[id]);
        functions.items[id] = NULL;
    }
}

char *watch_finish(const struct unit *unit)
{
    if (options.verify == VERIFY_TABLE || (options.costs && !options.report))
        pipeline_print(unit->source);
    return options.report ? report_write(unit) : NULL;
}
