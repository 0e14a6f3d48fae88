#include "passes/hold.h"

#include "passes/expectify.h"
#include "passes/hint_log.h"
#include "passes/options.h"
#include "passes/restore.h"
#include "passes/sites.h"

#include <math.h>
#include <stdlib.h>

/* By how much a user's hint may be off, in odds, before it counts as skewed. */
#define SKEWED 2.5
/* Under this many rare executions, rounding can make the counts of copies say anything. */
#define TRUSTED_COUNT 8

static bool hold_restores(void)
{
    return options_repairs() && (options_predicts() || options.expectify);
}

bool hold_follows(void)
{
    return options_predicts() || options.expectify || options.warn & WARN_HINTS || options.report;
}

void hold_claims(struct watched *function, const struct hints *hints)
{
    const struct graph *graph = &function->graph;
    if (!hints->claims.count || !hold_follows())
        return;
    bool *followed = trail_find_branches(&function->trail, graph);
    for (int c = 0; c < hints->claims.count; c++) {
        const struct claim *claim = &hints->claims.items[c];
        if (followed[claim->block])
            continue;
        /* Hints are told by their rare outcome, whichever that is. */
        bool holds = claim->probability >= 0.5;
        uint64_t location = claim->key
                                ? claim->key - 1
                                : host->branch_location(graph->blocks.items[claim->block].number);
        trail_add(&function->trail, location, holds ? claim->probability : 1 - claim->probability)
            ->written = claim->written;
        for (int i = claim->first_outcome; i < claim->first_outcome + claim->outcome_count; i++)
            trail_add_arm(&function->trail, hints->outcomes.items[i].edge,
                          hints->outcomes.items[i].claimed == holds);
    }
    free(followed);
}

static bool is_likely_arm(const struct graph *graph, int e)
{
    return probability_to_double(graph->edges.items[e].probability) *
               graph->blocks.items[edge_source(graph, e)].succ_count >
           1;
}

static void follow_site(struct watched *function, int block)
{
    const struct graph *graph = &function->graph;
    double likely = 0;
    FOR_SUCCS (e, graph, block)
        if (is_likely_arm(graph, e))
            likely += probability_to_double(graph->edges.items[e].probability);
    if (likely <= 0.5 || likely >= 1)
        return;
    struct followed *hint = trail_add(
        &function->trail, host->branch_location(graph->blocks.items[block].number), likely);
    hint->written = !expectify_recognize(hint);
    FOR_SUCCS (e, graph, block)
        trail_add_arm(&function->trail, e, is_likely_arm(graph, e));
}

void hold_sites(struct watched *function)
{
    const struct graph *graph = &function->graph;
    if (!sites_have_hints() || !hold_follows())
        return;
    bool *followed = allocate_zeroed(graph->blocks.count, sizeof *followed);
    for (int w = 0; w < function->trail.witnesses.count; w++)
        followed[edge_source(graph, function->trail.witnesses.items[w].edge)] = true;
    FOR_BLOCKS (b, graph)
        if (!followed[b] && sites_is_hint(graph, b))
            follow_site(function, b);
    free(followed);
}

void hold_release(struct watched *function, const bool *blocks)
{
    struct trail *trail = &function->trail;
    for (int w = 0; w < trail->witnesses.count; w++)
        if (blocks[edge_source(&function->graph, trail->witnesses.items[w].edge)])
            trail->hints.items[trail->witnesses.items[w].hint].ended = true;
    trail_prune(trail);
}

static bool is_lost(const struct followed *hint, double rate)
{
    if (hint->planted)
        return expectify_fails(rate);
    /* A hint of certainty can only be approached. */
    return odds_gap(fmax(rate, 1e-6), fmax(hint->hinted, 1e-6)) > SKEWED;
}

static void end(struct followed *hint, enum ending ending, const struct pass *pass, double rate)
{
    hint->ended = true;
    hint_log_ending(hint, ending, pass, rate);
}

/* Ends the hints that no branch decides any more. */
static void end_closed(struct trail *trail, const struct hint_sum *tallies, const struct pass *pass)
{
    for (int h = 0; h < trail->hints.count; h++) {
        struct followed *hint = &trail->hints.items[h];
        if (hint->ended)
            continue;
        if (pass->habits & HABIT_SELECTS && hint->had_branch && !tallies[h].has_branch)
            end(hint, ENDING_DROPPED, pass, 0);
        else if (!tallies[h].is_open)
            end(hint, ENDING_FOLDED, pass, 0);
        hint->had_branch = tallies[h].has_branch;
    }
}

/* A loop that is vectorised or cut in two tests its exit at another rate, and rightly so. */
static void recount_exits(struct watched *function, const struct hint_sum *tallies,
                          const struct pass *pass, struct restoring *results)
{
    const struct graph *graph = &function->graph;
    struct trail *trail = &function->trail;
    for (int w = 0; w < trail->witnesses.count; w++) {
        const struct witness *witness = &trail->witnesses.items[w];
        struct followed *hint = &trail->hints.items[witness->hint];
        int loop = graph->blocks.items[edge_source(graph, witness->edge)].loop;
        double rate = tally_rate(&tallies[witness->hint]);
        if (hint->ended || !witness->own || loop == NONE ||
            loop_contains(graph, loop, edge_target(graph, witness->edge)) ||
            odds_gap(rate, hint->held) <= RESTORE_TOLERANCE)
            continue;
        results[witness->hint].yields = true;
        hint->held = rate;
        if (is_lost(hint, rate))
            end(hint, ENDING_RECOUNTED, pass, rate);
    }
}

/* `rate` is what the profile says, and `result` the best that can be made of it. */
static enum ending ending_of(const struct followed *hint, const struct restoring *result,
                             double rate)
{
    const struct hint_sum *best = &result->is;
    if (is_lost(hint, tally_rate(best))) {
        if (result->one_sided || !best->has_branch)
            return ENDING_FOLDED;
        if (result->bounded)
            return ENDING_BOUNDED;
        double proved = best->rare - best->own_rare,
               nearest = tally_rate(best) > hint->hinted ? proved : proved + best->own_all;
        if ((nearest > hint->hinted * best->all) == (tally_rate(best) > hint->hinted) &&
            is_lost(hint, nearest / best->all))
            return ENDING_FORCED;
    }
    return rate > 0.5 ? ENDING_INVERTED : ENDING_SKEWED;
}

static bool needs_solving(const struct trail *trail, const struct hint_sum *tallies)
{
    for (int h = 0; h < trail->hints.count; h++) {
        const struct followed *hint = &trail->hints.items[h];
        double rate = tally_rate(&tallies[h]);
        if (!hint->ended && (hold_restores() ? odds_gap(rate, hint->held) > RESTORE_TOLERANCE
                                             : is_lost(hint, rate)))
            return true;
    }
    return false;
}

/* Solves even if nothing is to be restored: that shows whether a proof was in the way. */
static void settle(struct watched *function, const struct pass *pass, struct restoring *results)
{
    struct trail *trail = &function->trail;
    struct graph *graph = &function->graph;
    struct balance balance;
    restore_start(&balance, graph);
    restore_hints(&balance, trail, results);
    if (hold_restores()) {
        balance_store(&balance, false);
        watched_store(function);
    }
    balance_free(&balance);
    struct hint_sum *tallies = trail_tally(trail, graph, NULL);
    for (int h = 0; h < trail->hints.count; h++) {
        struct followed *hint = &trail->hints.items[h];
        const struct hint_sum *solved = hold_restores() ? &results[h].is : &results[h].was;
        if (hint->ended || solved->all <= 0)
            continue;
        double rate =
            tally_rate(tallies[h].all * hint->hinted < TRUSTED_COUNT ? solved : &tallies[h]);
        if (is_lost(hint, rate))
            end(hint, ending_of(hint, &results[h], rate), pass, rate);
        else if (hold_restores() && odds_gap(tally_rate(solved), hint->held) > RESTORE_TOLERANCE)
            hint->held = tally_rate(solved);
    }
    free(tallies);
}

/* From here on the counts of a run say all that there is to say. */
static void end_measured(struct trail *trail, const struct hint_sum *tallies)
{
    for (int h = 0; h < trail->hints.count; h++)
        if (!trail->hints.items[h].ended) {
            trail->hints.items[h].ended = true;
            hint_log_run(&trail->hints.items[h], &tallies[h]);
        }
}

void hold_after_pass(struct watched *function, int pass_number)
{
    struct trail *trail = &function->trail;
    const struct graph *graph = &function->graph;
    const struct pass *pass = pipeline_pass(pass_number);
    if (!trail->hints.count)
        return;
    struct hint_sum *tallies = trail_tally(trail, graph, NULL);
    end_closed(trail, tallies, pass);
    if (graph_is_measured(graph)) {
        end_measured(trail, tallies);
    } else if (function->is_estimated && !graph->frozen &&
               !count_is_never(graph->blocks.items[GRAPH_ENTRY].count) &&
               needs_solving(trail, tallies)) {
        struct restoring *results = allocate_zeroed(trail->hints.count, sizeof *results);
        if (pass->habits & HABIT_RECOUNTS_LOOPS)
            recount_exits(function, tallies, pass, results);
        settle(function, pass, results);
        free(results);
    }
    free(tallies);
    trail_prune(trail);
}
