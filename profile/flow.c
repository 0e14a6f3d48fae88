/* Sparse Gaussian elimination on the graph itself, so that nested and irreducible loops need no
   case of their own. Removing block v replaces each path u -> v -> w by an arc of weight

       weight(u, v) * weight(v, w) / pivot(v),    pivot(v) = leak(v) + the weights out of v.

   The pivot equals 1 - weight(v, v), but summing it (Grassmann, Taksar and Heyman) keeps full
   precision in loops that are rarely left. Blocks with the fewest paths through them go first,
   which makes the work linear on structured code. The steps are recorded once and replayed for
   each set of shares. Should a dense core exceed the work budget, it is solved by Gauss-Seidel
   sweeps, which converge quickly on just such graphs. */
#include "profile/flow.h"

#include "profile/endless.h"
#include "profile/index_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    RANKS = 32,
    MAX_UNHASHED = 8,
    DENSE = 16,
    WORK_PER_EDGE = 16,
    WORK_FREE = 50000,
    MAX_SWEEPS = 500
};

/* Arc 0 soaks up the self-loops, which the pivot leaves out. */
enum { SELF_ARC };

/* Keeps absurdly deep nests finite. */
#define MAX_FREQUENCY 1e100

struct arc {
    int from, to, next_out, next_in;
};

struct node {
    int first_out, first_in, outs, ins;
    int unhashed, newest_unhashed;
    /* The queue that it waits in, or NONE. */
    int rank;
    bool removed;
};

struct flow {
    const struct graph *graph;
    struct node *nodes;
    ARRAY(struct arc) arcs;
    int *arc_of_edge;
    /* For each removed block: the block, its numbers of arcs in and out, the arcs out, and for
       each arc in, that arc and the arcs that its paths become. */
    ARRAY(int) steps;
    ARRAY(int) step_starts;
    double *weight, *leak;
    /* By block, or null: what is fed to it, and that with what removed blocks pass on. */
    double *feed, *fed;
};

/* The blocks that elimination left, packed so that a sweep reads memory in order. */
struct core {
    ARRAY(struct member {
        int block, end_of_inflows;
        double pivot;
    })
    members;
    ARRAY(struct inflow {
        int from;
        double weight;
    })
    inflows;
};

struct planner {
    struct flow *flow;
    struct index_map arc_between;
    ARRAY(struct waiting { int block, next; }) waiting;
    int queue[RANKS];
    uint32_t filled_queues;
};

static uint64_t arc_key(int from, int to)
{
    return (uint64_t)(from + 1) << 32 | (uint64_t)to;
}

/* A block's first few arcs are found by going through them, and any more by hashing. */
static int arc_between(struct planner *planner, int from, int to)
{
    if (from == to)
        return SELF_ARC;
    struct flow *flow = planner->flow;
    struct node *source = &flow->nodes[from], *target = &flow->nodes[to];
    for (int a = source->newest_unhashed; a; a = flow->arcs.items[a].next_out)
        if (flow->arcs.items[a].to == to)
            return a;
    int *arc = &source->newest_unhashed;
    if (source->unhashed < MAX_UNHASHED)
        source->unhashed++;
    else if (*(arc = index_map_at(&planner->arc_between, arc_key(from, to))) != NONE)
        return *arc;
    *arc = flow->arcs.count;
    *ARRAY_ADD(flow->arcs) = (struct arc){from, to, source->first_out, target->first_in};
    source->first_out = target->first_in = *arc;
    source->outs++;
    target->ins++;
    return *arc;
}

static void enqueue(struct planner *planner, int block)
{
    struct node *node = &planner->flow->nodes[block];
    uint64_t paths = (uint64_t)node->ins * node->outs;
    int rank = paths >> 30 ? RANKS - 1 : 31 - __builtin_clz((unsigned)paths | 1);
    if (block == GRAPH_ENTRY || rank == node->rank)
        return;
    node->rank = rank;
    *ARRAY_ADD(planner->waiting) = (struct waiting){block, planner->queue[rank]};
    planner->queue[rank] = planner->waiting.count - 1;
    planner->filled_queues |= 1U << rank;
}

static int dequeue(struct planner *planner)
{
    while (planner->filled_queues) {
        int rank = __builtin_ctz(planner->filled_queues);
        struct waiting first = planner->waiting.items[planner->queue[rank]];
        planner->queue[rank] = first.next;
        if (first.next == NONE)
            planner->filled_queues &= ~(1U << rank);
        const struct node *node = &planner->flow->nodes[first.block];
        if (!node->removed && node->rank == rank)
            return first.block;
    }
    return NONE;
}

static void plan_removal(struct planner *planner, int block)
{
    struct flow *flow = planner->flow;
    struct node *nodes = flow->nodes, *node = &nodes[block];
    int start = flow->steps.count, outs = node->outs;
    *ARRAY_ADD(flow->step_starts) = start;
    ARRAY_RESIZE(flow->steps, start + 3 + outs + node->ins * (1 + outs));
    int *step = flow->steps.items + start;
    *step++ = block;
    *step++ = node->ins;
    *step++ = outs;
    const int *arcs_out = step;
    for (int a = node->first_out; a; a = flow->arcs.items[a].next_out)
        if (!nodes[flow->arcs.items[a].to].removed)
            *step++ = a;
    for (int a = node->first_in; a; a = flow->arcs.items[a].next_in) {
        int from = flow->arcs.items[a].from;
        if (nodes[from].removed)
            continue;
        *step++ = a;
        for (int i = 0; i < outs; i++)
            *step++ = arc_between(planner, from, flow->arcs.items[arcs_out[i]].to);
        nodes[from].outs--;
        enqueue(planner, from);
    }
    node->removed = true;
    for (int i = 0; i < outs; i++) {
        int to = flow->arcs.items[arcs_out[i]].to;
        nodes[to].ins--;
        enqueue(planner, to);
    }
}

struct flow *flow_plan(const struct graph *graph)
{
    int blocks = graph->blocks.count, edges = graph->edges.count;
    struct flow *flow = allocate_zeroed(1, sizeof *flow);
    struct planner planner = {.flow = flow};
    flow->graph = graph;
    flow->nodes = allocate_zeroed(blocks, sizeof *flow->nodes);
    flow->arc_of_edge = allocate_zeroed(edges, sizeof *flow->arc_of_edge);
    ARRAY_RESERVE(flow->arcs, 2 * edges + 1);
    ARRAY_RESERVE(flow->steps, 8 * blocks);
    ARRAY_RESERVE(flow->step_starts, blocks);
    ARRAY_RESERVE(planner.waiting, 2 * blocks);
    *ARRAY_ADD(flow->arcs) = (struct arc){0};
    FOR_EDGES (e, graph)
        flow->arc_of_edge[e] = arc_between(&planner, edge_source(graph, e), edge_target(graph, e));

    for (int rank = 0; rank < RANKS; rank++)
        planner.queue[rank] = NONE;
    FOR_BLOCKS (b, graph) {
        flow->nodes[b].rank = NONE;
        enqueue(&planner, b);
    }
    int64_t budget = WORK_FREE + (int64_t)WORK_PER_EDGE * edges;
    for (int b; (b = dequeue(&planner)) != NONE;) {
        int64_t paths = (int64_t)flow->nodes[b].ins * flow->nodes[b].outs;
        budget -= paths;
        /* This is the cheapest block. If the rest are beyond the budget, removing some of them
           would only make the sweeps longer. */
        if (budget < (paths < DENSE ? 0 : paths * (blocks - flow->step_starts.count) / 2))
            break;
        plan_removal(&planner, b);
    }
    index_map_free(&planner.arc_between);
    free(planner.waiting.items);

    flow->weight = allocate_zeroed(flow->arcs.count + (size_t)blocks, sizeof(double));
    flow->leak = flow->weight + flow->arcs.count;
    return flow;
}

void flow_free(struct flow *flow)
{
    free(flow->nodes);
    free(flow->arcs.items);
    free(flow->arc_of_edge);
    free(flow->steps.items);
    free(flow->step_starts.items);
    free(flow->weight);
    free(flow->feed);
    free(flow);
}

void flow_feed(struct flow *flow, int block, double amount)
{
    size_t blocks = flow->graph->blocks.count;
    if (!flow->feed) {
        flow->feed = allocate_zeroed(2 * blocks, sizeof *flow->feed);
        flow->fed = flow->feed + blocks;
    }
    flow->feed[block] = amount;
}

static void load_shares(struct flow *flow, const double *share)
{
    memset(flow->weight, 0, flow->arcs.count * sizeof *flow->weight);
    if (flow->feed)
        memcpy(flow->fed, flow->feed, flow->graph->blocks.count * sizeof *flow->fed);
    FOR_BLOCKS (b, flow->graph) {
        double leak = 1;
        FOR_SUCCS (e, flow->graph, b) {
            flow->weight[flow->arc_of_edge[e]] += share[e];
            leak -= share[e];
        }
        flow->leak[b] = fabs(leak) < SHARE_NOISE ? 0 : leak;
    }
}

/* Leaves each arc into a removed block divided by that block's pivot. False if a pivot is zero,
   which means that some blocks cannot be left. */
static bool eliminate(struct flow *flow)
{
    double *weight = flow->weight, *leak = flow->leak;
    bool solvable = true;
    for (const int *step = flow->steps.items, *end = step + flow->steps.count; step < end;) {
        int block = step[0], ins = step[1], outs = step[2];
        const int *arcs_out = step + 3;
        double pivot = leak[block];
        for (int i = 0; i < outs; i++)
            pivot += weight[arcs_out[i]];
        if (pivot < 1 / MAX_FREQUENCY) {
            solvable = false;
            pivot = 1 / MAX_FREQUENCY;
        }
        if (flow->feed) {
            flow->fed[block] /= pivot;
            for (int i = 0; i < outs; i++)
                flow->fed[flow->arcs.items[arcs_out[i]].to] +=
                    flow->fed[block] * weight[arcs_out[i]];
        }
        for (step = arcs_out + outs; ins--; step += 1 + outs) {
            double visits = weight[step[0]] /= pivot;
            leak[flow->arcs.items[step[0]].from] += visits * leak[block];
            for (int i = 0; i < outs; i++)
                weight[step[1 + i]] += visits * weight[arcs_out[i]];
        }
    }
    return solvable;
}

/* One sweep over the blocks that remain. Returns the largest relative change. */
static double sweep_core(const struct flow *flow, const struct core *core, double *frequency)
{
    const struct inflow *in = core->inflows.items;
    double change = 0, leaked = 0, entered = 1 - flow->leak[GRAPH_ENTRY];
    for (int i = 0; i < core->members.count; i++) {
        int b = core->members.items[i].block;
        double inflow = flow->feed ? flow->fed[b] : 0;
        entered += inflow;
        for (; in < core->inflows.items + core->members.items[i].end_of_inflows; in++)
            inflow += frequency[in->from] * in->weight;
        double next = fmin(inflow / core->members.items[i].pivot, MAX_FREQUENCY);
        if (next > 0)
            change = fmax(change, fabs(next - frequency[b]) / next);
        frequency[b] = next;
        leaked += next * flow->leak[b];
    }
    /* As much must leave as enters. Enforcing that at once spares a sweep for every trip. */
    for (int i = 0; i < core->members.count && leaked > 0; i++)
        frequency[core->members.items[i].block] *= entered / leaked;
    return change;
}

static void add_to_core(const struct flow *flow, struct core *core, int block)
{
    const struct arc *arcs = flow->arcs.items;
    double pivot = flow->leak[block];
    for (int a = flow->nodes[block].first_out; a; a = arcs[a].next_out)
        if (!flow->nodes[arcs[a].to].removed)
            pivot += flow->weight[a];
    for (int a = flow->nodes[block].first_in; a; a = arcs[a].next_in)
        if (!flow->nodes[arcs[a].from].removed)
            *ARRAY_ADD(core->inflows) = (struct inflow){arcs[a].from, flow->weight[a]};
    *ARRAY_ADD(core->members) =
        (struct member){block, core->inflows.count, fmax(pivot, 1 / MAX_FREQUENCY)};
}

static void solve_core(const struct flow *flow, double *frequency)
{
    struct core core = {0};
    FOR_BLOCKS (b, flow->graph) {
        frequency[b] = b == GRAPH_ENTRY;
        if (b != GRAPH_ENTRY && !flow->nodes[b].removed)
            add_to_core(flow, &core, b);
    }
    for (int sweep = 0; sweep < MAX_SWEEPS && sweep_core(flow, &core, frequency) > 1e-9; sweep++)
        continue;
    free(core.members.items);
    free(core.inflows.items);
}

static void substitute(const struct flow *flow, double *frequency)
{
    for (int i = flow->step_starts.count - 1; i >= 0; i--) {
        const int *step = flow->steps.items + flow->step_starts.items[i];
        int block = step[0], ins = step[1], outs = step[2];
        double sum = flow->feed ? flow->fed[block] : 0;
        for (step += 3 + outs; ins--; step += 1 + outs)
            sum += frequency[flow->arcs.items[*step].from] * flow->weight[*step];
        frequency[block] = sum < MAX_FREQUENCY ? sum : MAX_FREQUENCY;
    }
}

void flow_solve(struct flow *flow, const double *share, double *frequency)
{
    const struct graph *graph = flow->graph;
    bool has_core = flow->step_starts.count < graph->blocks.count - 1;
    load_shares(flow, share);
    if (has_core || !eliminate(flow)) {
        double *opened = reallocate(NULL, graph->edges.count, sizeof *opened);
        memcpy(opened, share, graph->edges.count * sizeof *opened);
        endless_loops_open(graph, opened, FLOW_ENDLESS_TRIPS);
        load_shares(flow, opened);
        eliminate(flow);
        free(opened);
    }
    frequency[GRAPH_ENTRY] = 1;
    if (has_core)
        solve_core(flow, frequency);
    substitute(flow, frequency);
}
