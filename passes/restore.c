/* Each round weights the paths to a hint's rare outcome by the factor that its odds are off by, as
   predict/decision.h describes, and solves again. */
#include "passes/restore.h"

#include "passes/host.h"
#include "passes/sites.h"
#include "passes/verify.h"
#include "profile/dominance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { OWN_ROUNDS = 3, MAX_ROUNDS = 12, MAX_ATTEMPTS = 3, MAX_GUESSES = 48, SWEEPS = 3 };
#define SETTLED 1.02
#define MAX_FACTOR 1e4
/* Guesses are not bent for a hint that gains less than this. */
#define LEAST_GAIN 1.5
/* No arm is made rarer than this part of the hint's rate. */
#define LEAST_SHARE 0.125

enum firmness { FREE, HINTED, BOUNDED };
enum progress { UNTOUCHED, LEANED, GIVEN_UP };

struct fit {
    struct balance *balance;
    const struct graph *graph;
    const struct trail *trail;
    struct restoring *results;
    /* Found when first needed. */
    struct dominance tree;
    /* By edge. `outcome` is the rare share of the witness of the hint in hand, or negative. */
    double *start, *flow, *outcome;
    /* By block: the chance of the rare outcome, or negative outside the region. */
    double *chance;
    /* By block, and `progress` by hint. `pushed`: a hint has moved it a long way. */
    uint8_t *firmness, *pushed, *progress;
    /* Lists of the witnesses by hint. Indices plus one. */
    int *first_witness, *next_witness;
    /* The blocks around the hint in hand. The first `own` are its own branches. */
    ARRAY(int) region;
    int own;
};

#define FOR_WITNESSES(w, fit, hint)                                                                \
    for (int(w) = (fit)->first_witness[hint] - 1; (w) != NONE; (w) = (fit)->next_witness[w] - 1)

double odds_gap(double a, double b)
{
    double ratio = odds_of(a) / odds_of(b);
    return ratio > 1 ? ratio : 1 / ratio;
}

void restore_start(struct balance *balance, struct graph *graph)
{
    balance_start(balance, graph);
    FOR_BLOCKS (b, graph)
        balance->cold[b] = b != GRAPH_EXIT && (count_is_never(graph->blocks.items[b].count) ||
                                               graph->blocks.items[b].flags & BLOCK_COLD_SECTION);
    balance_avoid_cold(balance, host->may_stop);
}

static bool can_be_taken(const struct fit *fit, int e)
{
    const struct edge *edge = &fit->graph->edges.items[e];
    return edge_is_ordinary(fit->graph, e) && !probability_is_never(edge->probability) &&
           !fit->balance->cold[edge->target];
}

static void include(struct fit *fit, int block, double chance)
{
    if (fit->chance[block] >= 0)
        return;
    fit->chance[block] = chance;
    *ARRAY_ADD(fit->region) = block;
}

/* Branches above all of the witnesses cannot change the rate, so the search ends there. */
static void include_guesses(struct fit *fit, int hint, double neutral)
{
    const struct graph *graph = fit->graph;
    if (!fit->tree.parent)
        dominance_forward(&fit->tree, graph);
    int top = NONE;
    FOR_WITNESSES(w, fit, hint)
    {
        int source = edge_source(graph, fit->trail->witnesses.items[w].edge);
        if (!fit->tree.size[source])
            continue;
        include(fit, source, neutral);
        for (top = top == NONE ? source : top; !dominates(&fit->tree, top, source);)
            top = fit->tree.parent[top];
    }
    int most = fit->region.count + MAX_GUESSES;
    for (int i = 0; top != NONE && i < fit->region.count && fit->region.count < most; i++)
        FOR_PREDS (e, graph, fit->region.items[i])
            if (fit->region.count < most && fit->outcome[e] < 0 &&
                dominates(&fit->tree, top, edge_source(graph, e)))
                include(fit, edge_source(graph, e), neutral);
}

static double arm_chance(const struct fit *fit, int e, double neutral)
{
    double beyond = fit->chance[edge_target(fit->graph, e)];
    return fit->outcome[e] >= 0 ? fit->outcome[e] : beyond >= 0 ? beyond : neutral;
}

static void find_chances(struct fit *fit, double neutral)
{
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int i = 0; i < fit->region.count; i++) {
            double chance = 0;
            FOR_SUCCS (e, fit->graph, fit->region.items[i])
                chance += fit->balance->share[e] * arm_chance(fit, e, neutral);
            fit->chance[fit->region.items[i]] = chance;
        }
}

static void lean_block(struct fit *fit, int block, double factor, double held)
{
    double *share = fit->balance->share, least = LEAST_SHARE * fmin(held, 1 - held), sum = 0;
    FOR_SUCCS (e, fit->graph, block) {
        double chance = arm_chance(fit, e, held);
        if (share[e] == 0 && can_be_taken(fit, e))
            share[e] = least / fit->graph->blocks.items[block].succ_count;
        sum += fit->flow[e] = share[e] * (factor * chance + 1 - chance);
    }
    if (sum <= 0)
        return;
    FOR_SUCCS (e, fit->graph, block) {
        double leaned = fmax(fit->flow[e] / sum, fmin(share[e], least));
        fit->balance->touched[block] |= fabs(leaned - share[e]) > 1e-4 * share[e];
        share[e] = leaned;
    }
    balance_normalize(fit->balance, block);
}

static bool is_guess(const struct fit *fit, int block)
{
    int site = fit->firmness[block] == FREE ? sites_find(fit->graph, block) : NONE;
    return fit->firmness[block] == FREE && (site == NONE || site == HEURISTIC_hint);
}

/* A hint that yields makes up for others with the loop exits that they have no use for. */
static bool may_lean(const struct fit *fit, int hint, int block, bool is_own)
{
    const struct block *branch = &fit->graph->blocks.items[block];
    if (branch->succ_count < 2 ||
        (fit->results[hint].yields && (!is_own || fit->pushed[block] || branch->loop == NONE)))
        return false;
    return is_own ? fit->firmness[block] != BOUNDED : is_guess(fit, block);
}

static double rate_due(const struct fit *fit, int hint)
{
    const struct restoring *result = &fit->results[hint];
    return result->yields && result->is.rare < result->was.all ? result->is.rare / result->was.all
                                                               : fit->trail->hints.items[hint].held;
}

static void lean(struct fit *fit, int hint, const struct hint_sum *tally, bool own_only)
{
    const struct witness *witnesses = fit->trail->witnesses.items;
    double held = rate_due(fit, hint), rate = tally_rate(tally);
    /* What its own branches would have to give to the rare outcome, with the rest as it is. */
    double due = held * tally->all - (tally->rare - tally->own_rare);
    own_only &= tally->has_branch && due > LEAST_SHARE * held * tally->own_all &&
                due < (1 - LEAST_SHARE) * tally->own_all + LEAST_SHARE * held * tally->own_all;
    double factor = own_only
                        ? odds_of(due / tally->own_all) / odds_of(tally->own_rare / tally->own_all)
                        : odds_of(held) / odds_of(rate);
    FOR_WITNESSES(w, fit, hint)
    {
        fit->outcome[witnesses[w].edge] = witnesses[w].rare / witnesses[w].all;
        if (witnesses[w].own)
            include(fit, edge_source(fit->graph, witnesses[w].edge), held);
    }
    fit->own = fit->region.count;
    if (!own_only)
        include_guesses(fit, hint, held);
    find_chances(fit, held);
    for (int i = 0; i < fit->region.count; i++) {
        int block = fit->region.items[i];
        fit->results[hint].bounded |= i < fit->own && fit->firmness[block] == BOUNDED;
        if (!may_lean(fit, hint, block, i < fit->own))
            continue;
        double *first = &fit->balance->share[fit->graph->blocks.items[block].first_succ],
               old = *first;
        lean_block(fit, block, fmax(fmin(factor, MAX_FACTOR), 1 / MAX_FACTOR), held);
        fit->pushed[block] |=
            !fit->results[hint].yields && old > 0 && old < 1 && odds_gap(old, *first) > LEAST_GAIN;
    }
    while (fit->region.count)
        fit->chance[fit->region.items[--fit->region.count]] = -1;
    FOR_WITNESSES(w, fit, hint)
    fit->outcome[witnesses[w].edge] = -1;
}

static void solve(struct fit *fit)
{
    balance_solve(fit->balance);
    FOR_EDGES (e, fit->graph)
        fit->flow[e] = fit->balance->frequency[edge_source(fit->graph, e)] * fit->balance->share[e];
}

static bool breaks_its_trips(const struct fit *fit, int loop)
{
    int header = fit->graph->loops.items[loop].header;
    double inflow = 0;
    FOR_PREDS (e, fit->graph, header)
        if (!loop_contains(fit->graph, loop, edge_source(fit->graph, e)))
            inflow += fit->flow[e];
    return inflow > 0 &&
           loop_trips_demanded(fit->graph, loop, fit->balance->frequency[header] / inflow) > 0;
}

/* Takes back, for good, what was done inside loops that no longer run as they are known to: to
   their exits, or if those were not touched, to any branch. Returns whether there was any. */
static bool keep_trips(struct fit *fit)
{
    const struct graph *graph = fit->graph;
    bool *broken = allocate_zeroed(graph->loops.count, sizeof *broken), any = false, undone = false;
    for (int l = 0; l < graph->loops.count && !graph->loops_stale; l++)
        any |= broken[l] = breaks_its_trips(fit, l);
    for (int exits_only = any; any && !undone && exits_only >= 0; exits_only--)
        FOR_EDGES (e, graph) {
            int b = edge_source(graph, e), l = graph->blocks.items[b].loop;
            if (fit->balance->share[e] == fit->start[e] || fit->firmness[b] == BOUNDED)
                continue;
            while (l != NONE && !broken[l])
                l = graph->loops.items[l].parent;
            if (l == NONE || (exits_only && loop_contains(graph, l, edge_target(graph, e))))
                continue;
            FOR_SUCCS (arm, graph, b)
                fit->balance->share[arm] = fit->start[arm];
            fit->firmness[b] = BOUNDED;
            undone = true;
        }
    free(broken);
    return undone;
}

/* Returns whether any hint was leaned. */
static bool run_round(struct fit *fit, int round)
{
    solve(fit);
    while (round && keep_trips(fit))
        solve(fit);
    struct hint_sum *tallies = trail_tally(fit->trail, fit->graph, fit->flow);
    bool leaned = false;
    for (int h = 0; h < fit->trail->hints.count; h++) {
        fit->results[h].is = tallies[h];
        if (!round)
            fit->results[h].was = tallies[h];
        double gap = odds_gap(tally_rate(&tallies[h]), rate_due(fit, h));
        if (round == MAX_ROUNDS || fit->progress[h] == GIVEN_UP || tallies[h].all <= 0 ||
            fit->trail->hints.items[h].ended ||
            gap <= (fit->progress[h] == LEANED ? SETTLED : RESTORE_TOLERANCE))
            continue;
        lean(fit, h, &tallies[h], round < OWN_ROUNDS);
        fit->progress[h] = LEANED;
        leaned = true;
    }
    free(tallies);
    return leaned;
}

/* Returns whether there were any. One that was in place at the start has only been pulled out by
   another, and is not given up. */
static bool give_up_hopeless(struct fit *fit)
{
    bool any = false;
    for (int h = 0; h < fit->trail->hints.count; h++) {
        double held = fit->trail->hints.items[h].held,
               was = odds_gap(tally_rate(&fit->results[h].was), held),
               is = odds_gap(tally_rate(&fit->results[h].is), held);
        if (fit->progress[h] == LEANED && was > RESTORE_TOLERANCE && is > RESTORE_TOLERANCE &&
            is * LEAST_GAIN > was) {
            fit->progress[h] = GIVEN_UP;
            any = true;
        }
    }
    return any;
}

static void list_witnesses(struct fit *fit)
{
    for (int w = 0; w < fit->trail->witnesses.count; w++) {
        const struct witness *witness = &fit->trail->witnesses.items[w];
        struct restoring *result = &fit->results[witness->hint];
        int source = edge_source(fit->graph, witness->edge);
        fit->next_witness[w] = fit->first_witness[witness->hint];
        fit->first_witness[witness->hint] = w + 1;
        if (witness->own && !result->yields)
            fit->firmness[source] = HINTED;
        result->one_sided |= witness->own && fit->graph->blocks.items[source].succ_count == 2 &&
                             !can_be_taken(fit, witness->edge);
    }
}

void restore_hints(struct balance *balance, const struct trail *trail, struct restoring *results)
{
    const struct graph *graph = balance->graph;
    size_t blocks = graph->blocks.count, edges = graph->edges.count, hints = trail->hints.count;
    struct fit fit = {.balance = balance, .graph = graph, .trail = trail, .results = results};
    fit.start = reallocate(NULL, 3 * edges + blocks, sizeof *fit.start);
    fit.flow = fit.start + edges;
    fit.outcome = fit.flow + edges;
    fit.chance = fit.outcome + edges;
    fit.firmness = allocate_zeroed(2 * blocks + hints, 1);
    fit.pushed = fit.firmness + blocks;
    fit.progress = fit.pushed + blocks;
    fit.first_witness = allocate_zeroed(hints + trail->witnesses.count, sizeof(int));
    fit.next_witness = fit.first_witness + hints;
    for (size_t i = 0; i < edges + blocks; i++)
        fit.outcome[i] = -1;
    list_witnesses(&fit);
    memcpy(fit.start, balance->share, edges * sizeof *fit.start);
    for (int attempt = 1;; attempt++) {
        for (int round = 0; run_round(&fit, round);)
            round++;
        if (attempt == MAX_ATTEMPTS || !give_up_hopeless(&fit))
            break;
        memcpy(balance->share, fit.start, edges * sizeof *fit.start);
    }
    if (fit.tree.parent)
        dominance_free(&fit.tree);
    free(fit.region.items);
    free(fit.first_witness);
    free(fit.firmness);
    free(fit.start);
}
