#include "passes/unreached.h"

#include "passes/host_feedback.h"
#include "passes/host_sizes.h"
#include "profile/balance.h"

#include <math.h>
#include <stdlib.h>

/* A trickle is at most this many executions, and this share of the flow that it branches off. */
#define TRICKLE 8.0
#define TRICKLE_SHARE (1 / 256.0)

/* What a way gets that was closed in code which never ran. */
#define REOPENED (1 / 16.0)

/* Code is hot from a count of 2 at best. This leaves room for the branches in a loop's body. */
#define LEAST_HEADER 32.0

/* Each round warms one more level of a nest. */
enum { MOST_ROUNDS = 6 };

static bool is_unreached(const struct graph *graph, int block)
{
    return graph->blocks.items[block].count.value == 0;
}

/* How often the loop went round. One that always ended at its first test was not reached either. */
static struct count repeats(const struct graph *graph, int l)
{
    struct count sum = count_never();
    FOR_PREDS (e, graph, graph->loops.items[l].header)
        if (loop_contains(graph, l, edge_source(graph, e)))
            sum = count_add(sum, graph->blocks.items[edge_source(graph, e)].count);
    return sum;
}

/* Whether only its first test was reached. */
static bool is_idle(const struct graph *graph, int l)
{
    return l != NONE && !is_unreached(graph, graph->loops.items[l].header) &&
           repeats(graph, l).value == 0;
}

/* Marks the unreached blocks that lead round an unreached loop. Null if there are none. */
static bool *find_approaches(const struct graph *graph)
{
    ARRAY(int) stack = {0};
    for (int l = 0; l < graph->loops.count; l++)
        if (repeats(graph, l).value == 0)
            FOR_PREDS (e, graph, graph->loops.items[l].header)
                if (loop_contains(graph, l, edge_source(graph, e)))
                    *ARRAY_ADD(stack) = edge_source(graph, e);
    bool *marks = stack.count ? allocate_zeroed(graph->blocks.count, sizeof *marks) : NULL;
    while (stack.count) {
        int block = stack.items[--stack.count];
        if (marks[block])
            continue;
        marks[block] = true;
        FOR_PREDS (e, graph, block)
            if (edge_is_ordinary(graph, e) && is_unreached(graph, edge_source(graph, e)))
                *ARRAY_ADD(stack) = edge_source(graph, e);
    }
    free(stack.items);
    return marks;
}

/* By loop: the least flow into it, into one around it, or into the function. A trickle may leave
   them all, and must be small beside each, or a repair would take it for a way out. */
static double *find_least_inflows(const struct graph *graph)
{
    double *least = reallocate(NULL, graph->loops.count + 1, sizeof *least);
    least[0] = count_to_double(graph->blocks.items[GRAPH_ENTRY].count);
    for (int l = 0; l < graph->loops.count; l++)
        least[l + 1] = fmin(least[graph->loops.items[l].parent + 1],
                            fmax(count_to_double(loop_inflow(graph, l)), 1));
    return least;
}

struct opening {
    struct balance balance;
    /* By block. */
    const bool *approaches;
    double *feed;
    /* By loop plus one. */
    const double *least;
    bool *idle;
};

/* Gives each of a reached block's ways to a loop a probability, and adds what flows there. What
   enters an idle loop's body comes back, so that can be more than a trickle. */
static void open_block(struct opening *opening, int b)
{
    struct graph *graph = opening->balance.graph;
    double *share = opening->balance.share, runs = count_to_double(graph->blocks.items[b].count);
    int ways = 0, loop = graph->blocks.items[b].loop;
    FOR_SUCCS (e, graph, b)
        ways += edge_is_ordinary(graph, e) && opening->approaches[edge_target(graph, e)];
    if (!ways)
        return;
    double trickle = fmin(TRICKLE, TRICKLE_SHARE * fmin(runs, opening->least[loop + 1]) / ways);
    FOR_SUCCS (e, graph, b) {
        int target = edge_target(graph, e);
        if (!edge_is_ordinary(graph, e) || !opening->approaches[target])
            continue;
        double flow =
            opening->idle[loop + 1] && loop_contains(graph, loop, target) ? LEAST_HEADER : trickle;
        share[e] = fmax(share[e], fmax(flow / runs, 1.0 / PROBABILITY_ONE));
        opening->feed[target] += flow;
    }
    block_set_probabilities(graph, b, share, QUALITY_ADJUSTED);
}

static void narrow_exits(struct balance *balance, int b, double factor)
{
    const struct graph *graph = balance->graph;
    int loop = graph->blocks.items[b].loop;
    double leaving = 0;
    FOR_SUCCS (e, graph, b)
        leaving += loop_contains(graph, loop, edge_target(graph, e)) ? 0 : balance->share[e];
    if (leaving <= 0 || leaving >= 1)
        return;
    FOR_SUCCS (e, graph, b)
        balance->share[e] *= loop_contains(graph, loop, edge_target(graph, e))
                                 ? (1 - leaving * factor) / (1 - leaving)
                                 : factor;
    balance->touched[b] = true;
}

/* What a loop's ways out must be multiplied by for its header to get its least count. */
static double warming(const struct balance *balance, int l)
{
    const struct graph *graph = balance->graph;
    const struct loop *loop = &graph->loops.items[l];
    double header = balance->frequency[loop->header], inflow = header;
    if (!is_unreached(graph, loop->header) || header < 1e-9 || header > LEAST_HEADER / 2)
        return 1;
    FOR_PREDS (e, graph, loop->header)
        if (loop_contains(graph, l, edge_source(graph, e)))
            inflow -= balance->frequency[edge_source(graph, e)] * balance->share[e];
    double most = loop->likely_max_trips ? loop->likely_max_trips : loop->max_trips;
    double factor = fmax(header / LEAST_HEADER, most && inflow > 0 ? header / inflow / most : 0);
    return factor < 0.75 ? factor : 1;
}

static bool warm_outermost(struct balance *balance)
{
    const struct graph *graph = balance->graph;
    double *factor = allocate_zeroed(graph->loops.count, sizeof *factor);
    bool any = false;
    for (int l = 0; l < graph->loops.count; l++) {
        double wanted = warming(balance, l);
        if (wanted < 1) {
            factor[l] = wanted;
            any = true;
            l = graph->loops.items[l].last_inner;
        }
    }
    FOR_BLOCKS (b, graph) {
        int loop = graph->blocks.items[b].loop;
        if (loop != NONE && factor[loop])
            narrow_exits(balance, b, factor[loop]);
    }
    free(factor);
    return any;
}

static void store_trickle(struct balance *balance)
{
    struct graph *graph = balance->graph;
    FOR_BLOCKS (b, graph) {
        if (!is_unreached(graph, b) || b == GRAPH_EXIT || balance->frequency[b] < 1e-9)
            continue;
        if (balance->touched[b])
            block_set_probabilities(graph, b, balance->share, QUALITY_GUESSED);
        graph->blocks.items[b].count = count_from_double(balance->frequency[b], QUALITY_GUESSED);
    }
}

/* Inside code that was inlined from a trained function, the way to a loop may be closed too. */
static void open_inner(struct balance *balance, int block, const bool *approaches)
{
    const struct graph *graph = balance->graph;
    FOR_SUCCS (e, graph, block)
        if (edge_is_ordinary(graph, e) && approaches[edge_target(graph, e)] &&
            balance->share[e] == 0) {
            balance->share[e] = REOPENED;
            balance->touched[block] = true;
        }
    balance_normalize(balance, block);
}

static void open_blocks(struct opening *opening)
{
    struct balance *balance = &opening->balance;
    const struct graph *graph = balance->graph;
    FOR_BLOCKS (b, graph) {
        int loop = graph->blocks.items[b].loop + 1;
        if (is_unreached(graph, b)) {
            open_inner(balance, b, opening->approaches);
            if (opening->idle[loop])
                narrow_exits(balance, b,
                             fmin(1, TRICKLE_SHARE * opening->least[loop] / LEAST_HEADER));
            continue;
        }
        open_block(opening, b);
        FOR_SUCCS (e, graph, b)
            balance->share[e] = FLOW_CUT;
    }
    FOR_BLOCKS (b, graph)
        flow_feed(balance->flow, b, opening->feed[b]);
}

bool unreached_open(struct graph *graph)
{
    bool *approaches =
        graph_is_measured(graph) && !graph->loops_stale ? find_approaches(graph) : NULL;
    if (!approaches)
        return false;
    double *least = find_least_inflows(graph);
    struct opening opening = {.approaches = approaches,
                              .feed = allocate_zeroed(graph->blocks.count, sizeof(double)),
                              .least = least,
                              .idle = allocate_zeroed(graph->loops.count + 1, sizeof(bool))};
    for (int l = 0; l < graph->loops.count; l++) {
        opening.idle[l + 1] = is_idle(graph, l);
        /* GCC would peel off the one trip, and take the rest for dead. */
        if (opening.idle[l + 1])
            graph->loops.items[l].expected_trips = 0;
    }
    balance_start(&opening.balance, graph);
    open_blocks(&opening);
    balance_solve(&opening.balance);
    for (int round = 0; round < MOST_ROUNDS && warm_outermost(&opening.balance); round++)
        balance_solve(&opening.balance);
    FOR_BLOCKS (b, graph) {
        struct count *count = &graph->blocks.items[b].count;
        if (opening.idle[graph->blocks.items[b].loop + 1] && count->value)
            *count = count_add(*count, count_from_double(LEAST_HEADER, QUALITY_GUESSED));
    }
    store_trickle(&opening.balance);
    balance_free(&opening.balance);
    free(opening.idle);
    free(opening.feed);
    free(least);
    free(approaches);
    return true;
}

void unreached_guess(struct graph *graph)
{
    struct balance balance;
    bool *approaches = allocate_zeroed(graph->blocks.count, sizeof *approaches);
    FOR_BLOCKS (b, graph) {
        graph->blocks.items[b].count = count_unknown();
        approaches[b] = !block_is_dead_end(graph, b);
    }
    balance_start(&balance, graph);
    FOR_BLOCKS (b, graph)
        open_inner(&balance, b, approaches);
    balance_store(&balance, true);
    balance_free(&balance);
    free(approaches);
}

static bool has_trickle(const struct graph *graph, int64_t hot_count)
{
    for (int l = 0; l < graph->loops.count; l++) {
        struct count count = repeats(graph, l);
        if (count.quality == QUALITY_GUESSED && count.value &&
            count_to_double(count) < LEAST_HEADER * (double)hot_count)
            return true;
    }
    return false;
}

/* Inlining rounds a trickle down, or leaves too little of it. */
static void drop_thin_trickles(struct graph *graph)
{
    bool *is_thin = allocate_zeroed(graph->loops.count + 1, sizeof *is_thin);
    for (int l = 0; l < graph->loops.count; l++) {
        struct count count = repeats(graph, l);
        is_thin[l + 1] =
            count.quality == QUALITY_GUESSED && count_to_double(count) < LEAST_HEADER / 4;
    }
    FOR_BLOCKS (b, graph) {
        struct block *block = &graph->blocks.items[b];
        if (is_thin[block->loop + 1] && block->count.quality == QUALITY_GUESSED &&
            count_to_double(block->count) < LEAST_HEADER)
            block->count.value = 0;
    }
    free(is_thin);
}

bool unreached_settle(struct watched *function)
{
    struct graph *graph = &function->graph;
    /* The graph of a function without a profile is not kept up to date. */
    if (!graph->loops.count || host->state() != PROFILE_STATE_PRESENT)
        return false;
    struct standing standing = host->sizes->standing(NULL);
    /* A mark is that of a size level which the user has chosen. */
    if (standing.marked_cold || standing.mark)
        return false;
    if (graph_is_measured(graph)) {
        if (!graph->loops_stale)
            drop_thin_trickles(graph);
        if (unreached_open(graph))
            watched_store(function);
        return has_trickle(graph, host->sizes->training().hot_count);
    }
    /* GCC takes a function for dead if only dead code calls it, or it was split off such code. */
    if (graph->blocks.items[GRAPH_ENTRY].count.quality > QUALITY_LOCAL) {
        unreached_guess(graph);
        watched_store(function);
    }
    host->feedback->adopt(false, 0);
    return false;
}
