/* Iterative scaling. After each solve, every block has a pull: the count that it should have, over
   the count that it gets. For the copies of a block both are totals, and a block with no count to
   keep passes on the pull of what follows it. Each branch that the pass touched then leans towards
   the arms that pull harder.

   Guesses lean only a little. They took branches to be independent, and a pass that copies code has
   often just proved otherwise; holding on to their totals would drive probabilities to extremes. */
#include "passes/repair.h"

#include "passes/loop_guards.h"
#include "passes/sites.h"
#include "passes/split_tests.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_ROUNDS = 12, UNSOUGHT = NONE - 1 };
#define SETTLED 0.005
#define MAX_STEP 8.0

/* Both were chosen by the error of the final code on the training programs. A guess leans by at
   most the first, and starts the second of the way back from what the pass made of it. */
#define TETHER 1.5
#define WAY_BACK 0.6

enum freedom { FIRM, TETHERED, LOOSE };

/* What a block's pull comes from. */
enum anchor { COPIED_TOTAL, OWN_COUNT, SUCCESSORS };

struct fit {
    struct balance *balance;
    const struct damage *damage;
    const struct graph *graph;
    int *order, reached;
    /* By block. */
    uint8_t *freedom, *anchor;
    double *pull;
    /* By edge: the factor that it has leaned by so far. */
    double *leaned;
    /* By old block: the frequency of its copies together. */
    double *total;
    /* By loop: the trips that it is held to, or 0, and by how much its exits must grow. */
    double *trips, *exit_growth;
};

static bool keeps_totals(const struct fit *fit)
{
    return fit->damage->role == ROLE_MOVES || fit->damage->role == ROLE_EXPANDS ||
           fit->damage->role == ROLE_COPIES_HEADERS;
}

static double largest_probability(const struct graph *graph, int block)
{
    double largest = 0;
    FOR_SUCCS (e, graph, block)
        largest = fmax(largest, probability_to_double(graph->edges.items[e].probability));
    return largest;
}

/* The old block that this one's branch is a copy of, arm for arm, or NONE. */
static int copied_branch(const struct fit *fit, int b)
{
    int tail = fit->damage->lineage->descents[b].tail;
    bool alike = tail != NONE && fit->damage->before->blocks.items[tail].succ_count ==
                                     fit->graph->blocks.items[b].succ_count;
    return alike && fit->damage->lineage->fates[tail].copied ? tail : NONE;
}

/* Whether the branch that this one was copied from rested on more than a guess. */
static bool was_firm(const struct fit *fit, int b)
{
    int tail = copied_branch(fit, b);
    return tail != NONE &&
           sites_find_copied(fit->damage->before, tail, fit->graph->blocks.items[b].number) != NONE;
}

static enum freedom find_freedom(const struct fit *fit, int b)
{
    const struct graph *graph = fit->graph, *before = fit->damage->before;
    const struct lineage *lineage = fit->damage->lineage;
    int ordinary = 0, tail = lineage->descents[b].tail;
    FOR_SUCCS (e, graph, b) {
        if (edge_is_ordinary(graph, e) && !probability_known(graph->edges.items[e].probability))
            return LOOSE;
        ordinary += edge_is_ordinary(graph, e);
    }
    if (ordinary < 2 || !keeps_totals(fit) ||
        (tail != NONE && !lineage->fates[tail].copied &&
         fabs(largest_probability(graph, b) - largest_probability(before, tail)) <= 0.001))
        return FIRM;
    return graph_is_measured(graph) || block_exits_loop(graph, b) || was_firm(fit, b) ? LOOSE
                                                                                      : TETHERED;
}

static void lean_back(struct fit *fit, int b)
{
    const struct graph *before = fit->damage->before;
    int tail = copied_branch(fit, b);
    if (tail == NONE)
        return;
    int old = before->blocks.items[tail].first_succ;
    FOR_SUCCS (e, fit->graph, b) {
        double gap =
            probability_to_double(before->edges.items[old++].probability) - fit->balance->share[e];
        if (fit->balance->share[e] > 0 && fabs(gap) > 0.001) {
            fit->balance->share[e] += WAY_BACK * gap;
            fit->balance->touched[b] = true;
        }
    }
    balance_normalize(fit->balance, b);
}

/* A pass that cannot make its guesses agree leaves an arm at zero, where no factor can move it. */
static void revive_arms(struct fit *fit, int block)
{
    const struct graph *graph = fit->graph;
    FOR_SUCCS (e, graph, block) {
        const struct edge *edge = &graph->edges.items[e];
        if (fit->balance->share[e] == 0 && edge_is_ordinary(graph, e) &&
            !(edge->flags & EDGE_IRREGULAR) && !probability_is_never(edge->probability) &&
            !fit->balance->cold[edge->target]) {
            fit->balance->share[e] = 0.1 / graph->blocks.items[block].succ_count;
            fit->balance->touched[block] = true;
        }
    }
    balance_normalize(fit->balance, block);
}

static bool has_total_to_keep(const struct fit *fit, int origin)
{
    struct fate fate = fit->damage->lineage->fates[origin];
    return fate.copied && !fate.bypassed &&
           count_known(fit->damage->before->blocks.items[origin].count);
}

static enum anchor find_anchor(const struct fit *fit, int b)
{
    const struct lineage *lineage = fit->damage->lineage;
    bool has_own_count = b != GRAPH_EXIT && lineage->descents[b].piece_count &&
                         count_known(fit->graph->blocks.items[b].count);
    FOR_PIECES (p, lineage, b) {
        int origin = lineage->pieces.items[p].origin;
        if (keeps_totals(fit) && has_total_to_keep(fit, origin))
            return COPIED_TOTAL;
        has_own_count &= !lineage->fates[origin].copied;
    }
    return has_own_count ? OWN_COUNT : SUCCESSORS;
}

static double pull_towards(struct count wanted, double count)
{
    return (count_to_double(wanted) + 1) / (count + 1);
}

/* The strongest pull of the copied old blocks in this one. */
static double pull_of_copies(const struct fit *fit, int b, double scale)
{
    const struct lineage *lineage = fit->damage->lineage;
    double strongest = 0, strength = 0;
    FOR_PIECES (p, lineage, b) {
        int origin = lineage->pieces.items[p].origin;
        if (!has_total_to_keep(fit, origin))
            continue;
        double pull = pull_towards(fit->damage->before->blocks.items[origin].count,
                                   fit->total[origin] * scale),
               either_way = pull > 1 ? pull : 1 / pull;
        if (either_way > strength) {
            strength = either_way;
            strongest = pull;
        }
    }
    return strongest;
}

static inline double pull_of_successors(const struct fit *fit, int b)
{
    double pull = 1;
    FOR_SUCCS (e, fit->graph, b)
        pull += fit->balance->share[e] * (fit->pull[edge_target(fit->graph, e)] - 1);
    return pull;
}

static void find_pulls(struct fit *fit)
{
    const struct lineage *lineage = fit->damage->lineage;
    double scale = balance_scale(fit->balance);
    FOR_BLOCKS (b, fit->damage->before)
        fit->total[b] = 0;
    for (int p = 0; p < lineage->pieces.count; p++)
        fit->total[lineage->pieces.items[p].origin] +=
            fit->balance->frequency[lineage->pieces.items[p].block];
    for (int i = fit->reached - 1; i >= 0; i--) {
        int b = fit->order[i];
        fit->pull[b] = fit->anchor[b] == OWN_COUNT
                           ? pull_towards(fit->graph->blocks.items[b].count,
                                          fit->balance->frequency[b] * scale)
                       : fit->anchor[b] == COPIED_TOTAL ? pull_of_copies(fit, b, scale)
                                                        : pull_of_successors(fit, b);
    }
    /* A second sweep takes the pull of loops' heads back to their latches. */
    for (int i = fit->reached - 1; i >= 0; i--)
        if (fit->anchor[fit->order[i]] == SUCCESSORS)
            fit->pull[fit->order[i]] = pull_of_successors(fit, fit->order[i]);
}

/* Returns whether any loop is held to a number of trips. */
static bool find_exit_growth(struct fit *fit)
{
    const struct graph *graph = fit->graph;
    const struct balance *balance = fit->balance;
    bool any = false;
    for (int l = 0; l < graph->loops.count && !graph->loops_stale; l++) {
        const struct loop *loop = &graph->loops.items[l];
        double inflow = 0;
        FOR_PREDS (e, graph, loop->header)
            if (!loop_contains(graph, l, edge_source(graph, e)))
                inflow += balance->frequency[edge_source(graph, e)] * balance->share[e];
        double trips = inflow > 0 ? balance->frequency[loop->header] / inflow : 0;
        if (trips > 0 && fit->trips[l] == 0) {
            fit->trips[l] = loop_trips_demanded(graph, l, trips);
            /* Only a bound outweighs a run. */
            if (graph_is_measured(graph) && fit->trips[l] > 0)
                fit->trips[l] =
                    loop->max_trips > 0 && trips > loop->max_trips ? loop->max_trips : 0;
        }
        fit->exit_growth[l] = trips > 0 && fit->trips[l] > 0
                                  ? fmax(trips - 1, 0.01) / fmax(fit->trips[l] - 1, 0.01)
                                  : 1;
        any |= fit->trips[l] > 0;
    }
    return any;
}

/* A hint gives way to a bound, but not to an estimate. `site` spares a search for every arm. */
static bool may_overrule(const struct fit *fit, int l, int b, int *site)
{
    const struct loop *loop = &fit->graph->loops.items[l];
    if (fit->trips[l] == loop->max_trips || loop->expected_trips == loop->max_trips)
        return true;
    if (*site == UNSOUGHT)
        *site = sites_find(fit->graph, b);
    return *site != HEURISTIC_hint;
}

/* Leans a branch's exits from loops that are held to a number of trips. False if it has none. */
static bool lean_exits(struct fit *fit, int b)
{
    const struct graph *graph = fit->graph;
    double *share = fit->balance->share;
    bool leaned = false;
    int site = UNSOUGHT;
    FOR_SUCCS (e, graph, b)
        for (int l = graph->blocks.items[b].loop;
             l != NONE && !loop_contains(graph, l, edge_target(graph, e));
             l = graph->loops.items[l].parent)
            if (fit->trips[l] > 0 && edge_is_ordinary(graph, e) && may_overrule(fit, l, b, &site)) {
                if (!leaned)
                    revive_arms(fit, b);
                share[e] *= fit->exit_growth[l];
                leaned = true;
                break;
            }
    return leaned;
}

static double within(double factor, double limit)
{
    return factor > limit ? limit : factor * limit < 1 ? 1 / limit : factor;
}

static void lean_arms(struct fit *fit, int b)
{
    const struct graph *graph = fit->graph;
    double *share = fit->balance->share, mean = 0;
    FOR_SUCCS (e, graph, b)
        mean += share[e] * fit->pull[edge_target(graph, e)];
    FOR_SUCCS (e, graph, b) {
        if (share[e] == 0 || !edge_is_ordinary(graph, e))
            continue;
        double step = within(fit->pull[edge_target(graph, e)] / mean, MAX_STEP);
        if (fit->freedom[b] == TETHERED)
            step = within(fit->leaned[e] * step, TETHER) / fit->leaned[e];
        fit->leaned[e] *= step;
        share[e] *= step;
    }
}

/* One round. Returns whether it moved anything. */
static bool lean_branches(struct fit *fit, bool holds_loops)
{
    struct balance *balance = fit->balance;
    bool moved = false;
    FOR_BLOCKS (b, fit->graph) {
        if ((fit->freedom[b] == FIRM && !holds_loops) ||
            fit->graph->blocks.items[b].succ_count < 2 || balance->frequency[b] == 0)
            continue;
        double *old = balance->scratch;
        FOR_SUCCS (e, fit->graph, b)
            old[e] = balance->share[e];
        if (!(holds_loops && lean_exits(fit, b)) && fit->freedom[b] != FIRM)
            lean_arms(fit, b);
        balance_normalize(balance, b);
        bool settled = true;
        FOR_SUCCS (e, fit->graph, b)
            settled &= fabs(balance->share[e] - old[e]) <= SETTLED * old[e];
        if (settled)
            FOR_SUCCS (e, fit->graph, b)
                balance->share[e] = old[e];
        else
            moved = balance->touched[b] = true;
    }
    return moved;
}

/* Where fitting starts from. A branch for which better is known than GCC's default is done at once.
 */
static void start_branch(struct fit *fit, int b)
{
    const struct damage *damage = fit->damage;
    int original = copied_branch(fit, b);
    struct split_test split = {0};
    if (damage->role == ROLE_EXPANDS)
        split = split_test_lean(fit->balance, damage->lineage, b);
    if (split.terms) {
        for (int i = 0; i < split.terms; i++)
            fit->freedom[edge_source(fit->graph, split.on[i])] = FIRM;
    } else if (damage->role == ROLE_COPIES_HEADERS && original != NONE && !was_firm(fit, b) &&
               loop_guard_lean(fit->balance, damage->before, b, original)) {
        fit->freedom[b] = FIRM;
    } else if (!graph_is_measured(fit->graph)) {
        revive_arms(fit, b);
        if (fit->freedom[b] == TETHERED)
            lean_back(fit, b);
    }
}

void refit(struct balance *balance, const struct damage *damage)
{
    const struct graph *graph = damage->graph;
    size_t blocks = graph->blocks.count, loops = graph->loops.count;
    double *numbers = allocate_zeroed(
        blocks + 2 * loops + graph->edges.count + damage->before->blocks.count, sizeof *numbers);
    struct fit fit = {
        .balance = balance,
        .damage = damage,
        .graph = graph,
        .freedom = allocate_zeroed(2, blocks),
        .pull = numbers,
        .trips = numbers + blocks,
        .exit_growth = numbers + blocks + loops,
        .leaned = numbers + blocks + 2 * loops,
        .total = numbers + blocks + 2 * loops + graph->edges.count,
    };
    FOR_EDGES (e, graph)
        fit.leaned[e] = 1;
    FOR_BLOCKS (b, graph) {
        fit.pull[b] = 1;
        fit.freedom[b] = graph->blocks.items[b].succ_count < 2 ? FIRM : find_freedom(&fit, b);
    }
    bool has_loose = false;
    FOR_BLOCKS (b, graph) {
        if (fit.freedom[b] != FIRM)
            start_branch(&fit, b);
        has_loose |= fit.freedom[b] != FIRM;
    }
    if (has_loose) {
        fit.order = reallocate(NULL, blocks, sizeof *fit.order);
        fit.reached = graph_order(graph, NULL, fit.order);
        fit.anchor = fit.freedom + blocks;
        FOR_BLOCKS (b, graph)
            fit.anchor[b] = find_anchor(&fit, b);
    }
    for (int round = 0; round < MAX_ROUNDS && (has_loose || loops); round++) {
        balance_solve(balance);
        bool holds_loops = find_exit_growth(&fit);
        if (has_loose)
            find_pulls(&fit);
        if ((!has_loose && !holds_loops) || !lean_branches(&fit, holds_loops))
            break;
    }
    free(fit.order);
    free(fit.freedom);
    free(numbers);
}
