#include "passes/watch.h"

#include "passes/call_effects.h"
#include "passes/calls.h"
#include "passes/check.h"
#include "passes/clients.h"
#include "passes/cold_loops.h"
#include "passes/estimate.h"
#include "passes/expectify.h"
#include "passes/heat.h"
#include "passes/hold.h"
#include "passes/host_feedback.h"
#include "passes/host_sizes.h"
#include "passes/hot_case.h"
#include "passes/inlined_hints.h"
#include "passes/options.h"
#include "passes/overrides.h"
#include "passes/portable.h"
#include "passes/report.h"
#include "passes/roster.h"
#include "passes/samples.h"
#include "passes/sites.h"
#include "passes/training.h"
#include "passes/unreached.h"

#include <stdlib.h>
#include <string.h>

const struct host *host;

static bool awaits_counts;
static int estimating_pass;

char *watch_prepare(void)
{
    if (options.expectify && options.observe)
        return format_text("'expectify' changes the code, so it cannot go with 'observe'");
    if (options.warn == WARN_ERROR)
        return format_text("warn=error needs something to warn of, as in warn=hints,error");
    return estimate_start();
}

void watch_start(const struct host *compiler, bool counts_follow)
{
    host = compiler;
    awaits_counts = counts_follow;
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
    if (options_repairs())
        return RESPONSE_REPAIR;
    return options_reports() || clients_want_checks() ? RESPONSE_REPORT : RESPONSE_FOLLOW;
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
        enum response response = response_to(pipeline_pass(pass)->role, host->state());
        if (response == RESPONSE_REPAIR && samples_come_from(pass))
            response = RESPONSE_POSTPONE;
        check_after_pass(function, pass, response);
        hold_after_pass(function, pass);
    }
    function->edits.count = 0;
}

static bool records_training(void)
{
    return options.report && !portable_is_in_use() && host->sizes->training().runs;
}

static void expect_counters(struct watched *function)
{
    if (records_training() || clients_are_present())
        host->feedback->capture_histograms();
    if (records_training())
        training_expect(function);
}

void watch_pass_starts(int id, int pass)
{
    enum profile_state state = host->state();
    enum role role = pipeline_pass(pass)->role;
    struct watched *function = roster_find(id);
    if (state == PROFILE_STATE_NONE && role != ROLE_READS_FEEDBACK)
        return;
    /* Until there is a profile, only captured hints need following. */
    if (state == PROFILE_STATE_COMING && role != ROLE_INLINES_EARLY && role != ROLE_ESTIMATES &&
        !(function && (function->tags || function->trail.witnesses.count)))
        return;
    function = function ? function : roster_enter(id);
    if (function->left_alone)
        return;
    if (role == ROLE_ESTIMATES) {
        function->awaits_estimate = state == PROFILE_STATE_COMING;
        estimating_pass = pass;
    }
    if (role == ROLE_INLINES)
        sites_collect();
    if (state == PROFILE_STATE_PRESENT && !function->graph.blocks.count) {
        function->is_estimated = !awaits_counts;
        look(function, PASS_NEW_BODY);
        if (options.costs)
            account_costs(function, NULL, false);
    }
    if (role == ROLE_READS_FEEDBACK && function->graph.blocks.count)
        expect_counters(function);
    function->pending = pass;
}

static bool needs_predictions(void)
{
    return options_predicts() || options.report;
}

static void release_predictions(struct watched *function)
{
    if (options.report)
        report_predictions(function);
    if (options_predicts())
        estimate_apply(function);
    estimate_forget(function);
    if (options.expectify)
        expectify_plant(function);
    function->is_estimated = true;
    hold_after_pass(function, estimating_pass);
    inlined_hints_offer(function);
    sites_carry();
}

/* The numbers are now those that the optimisers will start from. */
static void announce_estimate(struct watched *function)
{
    overrides_estimated(function);
    if (cold_loops_wanted())
        cold_loops_remember(&function->graph);
    clients_estimated();
}

static void take_counts(struct watched *function, int pass)
{
    if (!options.observe)
        samples_mend(function, pass);
    if (records_training())
        training_record(function);
    if (function->branches.all.count)
        release_predictions(function);
    if (!options.observe && host->feedback->trains_partially() && unreached_open(&function->graph))
        watched_store(function);
    announce_estimate(function);
}

static void after_inlining(struct watched *function, int pass)
{
    inlined_hints_resume(function, pass);
    overrides_after_inlining(function);
    if (options_predicts())
        calls_after_inlining(function);
}

void watch_pass_ended(int id)
{
    struct watched *function = roster_find(id);
    if (!function || function->pending == NONE)
        return;
    int pass = function->pending;
    enum role role = pipeline_pass(pass)->role;
    enum profile_state state = host->state();
    function->pending = NONE;
    if (role == ROLE_READS_FEEDBACK)
        awaits_counts = false;
    if (role == ROLE_INLINES_EARLY && state == PROFILE_STATE_COMING) {
        if (inlined_hints_may_exist()) {
            look(function, pass);
            inlined_hints_capture(function);
        }
        return;
    }
    look(function, pass);
    if (state != PROFILE_STATE_PRESENT)
        return;
    if (role == ROLE_READS_FEEDBACK)
        take_counts(function, pass);
    if (role == ROLE_INLINES)
        after_inlining(function, pass);
    else
        overrides_hold();
    if (cold_loops_wanted())
        cold_loops_after_pass(function, pass);
    clients_after_pass(pass);
    if (options.report) {
        call_effects_after_pass(&function->graph, pass);
        heat_after_pass(function, pass);
    }
    if (options.costs)
        account_costs(function, pipeline_pass(pass),
                      role != ROLE_ESTIMATES && role != ROLE_READS_FEEDBACK &&
                          role != ROLE_EXPANDS);
}

void watch_edit(int id, struct edit edit)
{
    struct watched *function = roster_find(id);
    if (function && function->pending != NONE && function->graph.blocks.count)
        *ARRAY_ADD(function->edits) = edit;
}

void watch_estimate(int id)
{
    struct watched *function = roster_find(id);
    if (!function || function->left_alone || !function->awaits_estimate)
        return;
    function->awaits_estimate = false;
    if (needs_predictions() || options.expectify || function->trail.witnesses.count) {
        estimate_predict(function);
        if (!awaits_counts)
            release_predictions(function);
    }
    if (!awaits_counts)
        announce_estimate(function);
    if (options.costs)
        account_costs(function, NULL, false);
}

void watch_take_profile(int id)
{
    struct watched *function = roster_find(id);
    if (!function || !function->graph.blocks.count || host->state() != PROFILE_STATE_PRESENT)
        return;
    if (options_predicts() && function->branches.all.count)
        estimate_apply(function);
    portable_apply(&function->graph, false);
}

bool watch_take_profile_at_link(int id)
{
    struct graph graph = {0};
    if (!roster_watched(id) || host->state() != PROFILE_STATE_PRESENT)
        return false;
    host->read_graph(&graph);
    bool changed = portable_apply(&graph, true);
    graph_free(&graph);
    return changed;
}

bool watch_has_unreached_loop(int id)
{
    watch_pass_ended(id);
    struct watched *function = roster_find(id);
    if (!function || !function->graph.blocks.count || options.observe)
        return false;
    /* It was not read again if the inliner left it as it was. */
    function->graph.frozen = false;
    return unreached_settle(function);
}

bool watch_lowers_threshold(int pass, unsigned asked_for)
{
    return !(pipeline_pass(pass)->habits & (HABIT_TRACES | HABIT_UNROLLS) & ~asked_for);
}

bool watch_switches(int id)
{
    struct watched *function = roster_find(id);
    return function && !function->left_alone && options_predicts() && hot_case_hoist(function);
}

void watch_function_ends(int id)
{
    struct watched *function = roster_find(id);
    if (options.report && host->state() != PROFILE_STATE_PRESENT &&
        !(function && function->left_alone))
        report_left_alone("has no profile, as under -O0 or -fno-guess-branch-probability");
}

char *watch_finish(const struct unit *unit)
{
    if (options.verify == VERIFY_TABLE || (options.costs && !options.report))
        pipeline_print(unit->source);
    if (options.expectify)
        expectify_print(unit->source);
    hint_log_finish();
    return options.report ? report_write(unit) : NULL;
}
