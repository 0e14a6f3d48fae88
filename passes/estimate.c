#include "passes/estimate.h"

#include "passes/clients.h"
#include "passes/explain.h"
#include "passes/hold.h"
#include "passes/options.h"
#include "passes/origins.h"
#include "passes/restore.h"
#include "passes/sites.h"
#include "passes/warm_loops.h"
#include "predict/choose.h"
#include "predict/digest.h"
#include "predict/extract.h"
#include "predict/hints.h"
#include "predict/texts.h"
#include "profile/balance.h"

#include <math.h>
#include <stdlib.h>

/* Of a call's coming back by longjmp. */
#define IRREGULAR_RETURN 0.0004

static struct summary summary;
static struct predictor predictor;

struct analysis {
    struct shape shape;
    struct hints hints;
};

char *estimate_start(void)
{
    if (options.model && options.predict != PREDICT_LEARNED)
        return format_text("'model' needs predict=learned");
    return predictor_choose(&predictor, (struct choices){options.predict != PREDICT_CLASSIC,
                                                         options.model, options.rules});
}

struct predictor *estimate_predictor(void)
{
    return &predictor;
}

/* Some facts are costly, and neither the built-in heuristics nor the built-in model use them. */
static bool needs_all_facts(void)
{
    return options.report || options.rules || clients_predict();
}

const struct summary *estimate_read_summary(const struct graph *graph)
{
    host->read_summary(graph, &summary, needs_all_facts() || options.model);
    return &summary;
}

static bool heeds_hints(void)
{
    for (int i = 0; i < predictor.rules.count; i++)
        if (predictor.rules.items[i].number == HEURISTIC_hint)
            return !predictor.rules.items[i].off;
    return false;
}

/* Starts from the hints that tags hold, and those that inlined branches brought along. */
static void analyse(struct analysis *analysis, struct watched *function, bool has_hints,
                    bool heed_sites)
{
    const struct graph *graph = &function->graph;
    shape_find(&analysis->shape, graph, estimate_read_summary(graph));
    hints_start(&analysis->hints, graph);
    FOR_BLOCKS (b, graph) {
        if (graph->blocks.items[b].succ_count != 2 || shape_arm_count(&analysis->shape, b) != 2)
            continue;
        int first = graph->blocks.items[b].first_succ;
        double *hint = &analysis->hints.probability[first];
        if (function->tags && function->tags[b].hinted)
            hint[0] = function->tags[b].hint;
        else if (heed_sites && sites_is_hint(graph, b))
            hint[0] = probability_to_double(graph->edges.items[first].probability);
        else
            continue;
        hint[1] = 1 - hint[0];
    }
    if (has_hints)
        hints_find(&analysis->shape, &analysis->hints);
    if (heeds_hints())
        hold_claims(function, &analysis->hints);
}

/* The storage is kept for the next function, unless it would add to the compiler's peak. */
static void release_large_summary(void)
{
    enum { MOST_KEPT_STATEMENTS = 1000 };
    if (summary.statements.capacity <= MOST_KEPT_STATEMENTS)
        return;
    free(summary.values.items);
    free(summary.statements.items);
    free(summary.first_statement.items);
    free(summary.operands.items);
    free(summary.callees.items);
    free(summary.cases.items);
    summary = (struct summary){0};
}

static void analysis_free(struct analysis *analysis)
{
    release_large_summary();
    shape_free(&analysis->shape);
    hints_free(&analysis->hints);
}

void estimate_capture_hints(struct watched *function)
{
    const struct graph *graph = &function->graph;
    struct analysis analysis;
    analyse(&analysis, function, true, true);
    FOR_BLOCKS (b, graph) {
        int first = graph->blocks.items[b].first_succ;
        if (graph->blocks.items[b].succ_count == 2 && analysis.hints.probability[first] >= 0) {
            struct tag *tag = watched_tag(function, b);
            tag->hinted = true;
            tag->hint = (float)analysis.hints.probability[first];
            tag->residual = (float)analysis.hints.residual[first];
        }
    }
    analysis_free(&analysis);
}

void estimate_predict(struct watched *function)
{
    static struct reasons reasons;
    struct branches *branches = &function->branches;
    struct analysis analysis;
    analyse(&analysis, function, host->has_hints(), false);
    extract_branches(&analysis.shape, analysis.hints.probability, needs_all_facts(), branches);
    digest_remember(&function->graph, &summary);
    analysis_free(&analysis);
    bool listening = host->is_listening();
    bool *overruled = allocate_zeroed(function->graph.blocks.count, sizeof *overruled);
    for (int i = 0; i < branches->all.count; i++) {
        struct branch *branch = &branches->all.items[i];
        predictor_judge(&predictor, branch, branch_arms(branches, branch), &reasons);
        branch->firm_by = reasons_evidence(&predictor, &reasons) > EVIDENCE_GUESSED
                              ? predictor.rules.items[reasons.winner].number
                              : NONE;
        overruled[branch->block] =
            branch_arms(branches, branch)->facts.hinted && branch->firm_by != HEURISTIC_hint;
        /* A rule may outrank a hint, and the hint must not come back after inlining. */
        if (branch->firm_by == NONE && branch_arms(branches, branch)->facts.hinted)
            branch->firm_by = HEURISTIC_hint;
        watched_tag(function, branch->block)->branch = i + 1;
        if (options.report)
            branch->reasons = text_number(reasons_summary(&predictor, &reasons));
        if (origins_are_kept)
            origins_add_prediction(&predictor, branch, branch_arms(branches, branch), &reasons);
        if (listening)
            explain_branch(&function->graph, &predictor, branch, branch_arms(branches, branch),
                           &reasons);
    }
    hold_release(function, overruled);
    free(overruled);
}

/* Sets guessed probabilities. An edge that is known never to be taken stays so. */
static void set_guess(struct graph *graph, int block, double *weight)
{
    double sum = 0;
    FOR_SUCCS (e, graph, block)
        sum += weight[e] =
            probability_is_never(graph->edges.items[e].probability) ? 0 : fmax(weight[e], 1e-12);
    if (sum > 0)
        block_set_probabilities(graph, block, weight, QUALITY_GUESSED);
}

static void guess_block(struct watched *function, int block, double *weight)
{
    struct graph *graph = &function->graph;
    const struct branch *branch = watched_prediction(function, block);
    const struct arm *arm = branch ? branch_arms(&function->branches, branch) : NULL;
    bool irregular = false;
    FOR_SUCCS (e, graph, block) {
        bool is_irregular = graph->edges.items[e].flags & EDGE_IRREGULAR;
        weight[e] = !edge_is_ordinary(graph, e) ? 0
                    : arm                       ? arm++->probability
                    : is_irregular              ? IRREGULAR_RETURN
                                                : 1;
        irregular |= is_irregular;
    }
    if (branch || irregular)
        set_guess(graph, block, weight);
    if (branch && branch->firm_by != NONE)
        sites_add(graph, block, branch->firm_by);
}

static void rebalance(struct graph *graph, bool rescale, bool runs_once)
{
    struct balance balance;
    restore_start(&balance, graph);
    if (rescale)
        warm_loops(&balance, runs_once);
    balance_store(&balance, rescale);
    balance_free(&balance);
}

void estimate_apply(struct watched *function)
{
    struct graph *graph = &function->graph;
    bool measured = graph_is_measured(graph);
    double *weight = allocate_zeroed(graph->edges.count, sizeof *weight);
    FOR_BLOCKS (b, graph)
        if (graph->blocks.items[b].succ_count > 1 &&
            (!measured || graph->blocks.items[b].count.value == 0))
            guess_block(function, b, weight);
    free(weight);
    if (!measured && !count_is_never(graph->blocks.items[GRAPH_ENTRY].count))
        rebalance(graph, true,
                  function->branches.all.count &&
                      function->branches.all.items[0].facts.function_runs_once);
    for (int b = 0; origins_are_kept && b < graph->blocks.count; b++)
        if (watched_prediction(function, b) && (!measured || !graph->blocks.items[b].count.value))
            origins_place_prediction(graph, b, watched_prediction(function, b));
    watched_store(function);
}

void estimate_forget(struct watched *function)
{
    free(function->branches.all.items);
    free(function->branches.arms.items);
    function->branches = (struct branches){0};
    if (function->tags)
        FOR_BLOCKS (b, &function->graph) {
            function->tags[b].hinted = false;
            function->tags[b].branch = 0;
        }
}

/* Whether hints would have the block leave its loop sooner or later than it is known to. */
static bool defies_trips(const struct graph *graph, int block, const double *hints)
{
    int loop = graph->blocks.items[block].loop;
    FOR_SUCCS (e, graph, block)
        if (loop != NONE && !loop_contains(graph, loop, edge_target(graph, e)) &&
            graph->loops.items[loop].expected_trips > 0)
            return loop_trips_demanded(graph, loop, 1 / fmax(hints[e], 1e-12)) > 0;
    return false;
}

void estimate_inlined_hints(struct watched *function)
{
    struct graph *graph = &function->graph;
    struct analysis analysis;
    bool changed = false;
    if (!heeds_hints())
        return;
    analyse(&analysis, function, true, true);
    FOR_BLOCKS (b, graph) {
        int first = graph->blocks.items[b].first_succ;
        if (!options_predicts() || graph->blocks.items[b].succ_count != 2 ||
            analysis.hints.probability[first] < 0 || sites_find(graph, b) != NONE ||
            defies_trips(graph, b, analysis.hints.probability))
            continue;
        set_guess(graph, b, analysis.hints.probability);
        sites_add(graph, b, HEURISTIC_hint);
        changed = true;
    }
    analysis_free(&analysis);
    sites_carry();
    if (changed) {
        rebalance(graph, false, false);
        watched_store(function);
    }
}
