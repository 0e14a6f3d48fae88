/* Rates are no probabilities: a routine's may add up to any number, so the elimination of flow.c,
   which needs flow to be conserved, does not apply. Instead the strongly connected components are
   taken callers first. In one of them, calls that lead back in the order start a new level of the
   recursion, and levels are summed until they vanish. */
#include "profile/call_graph.h"

#include <math.h>
#include <stdlib.h>

#define NEGLIGIBLE 1e-9

struct visit {
    /* When it was found, from 1, and the earliest unplaced routine that it reaches. */
    int found, low;
    int calls_seen, caller;
    /* Its index in the order, and that of its component's first routine. NONE until it has one. */
    int place, component;
    /* What waits to enter it at this level or the next, and what this level gives it. */
    double inflow, level;
};

/* Tarjan's search, without recursion. A component's routines come in reverse postorder. */
struct search {
    struct call_graph *graph;
    struct visit *visits;
    int *finished;
    int finished_count, found_count, unplaced;
};

static void finish(struct search *search, int r)
{
    struct visit *visits = search->visits;
    search->finished[search->finished_count++] = r;
    if (visits[r].low != visits[r].found)
        return;
    int size = 0;
    while (size < search->finished_count &&
           visits[search->finished[search->finished_count - 1 - size]].found >= visits[r].found)
        size++;
    search->unplaced -= size;
    for (int place = search->unplaced; size--; place++) {
        int member = search->graph->order[place] = search->finished[--search->finished_count];
        visits[member].place = place;
        visits[member].component = search->unplaced;
    }
}

static int enter(struct search *search, int r, int caller)
{
    int found = ++search->found_count;
    search->visits[r] = (struct visit){found, found, 0, caller, NONE, NONE, 0, 0};
    return r;
}

static void search_from(struct search *search, int root)
{
    for (int r = enter(search, root, NONE); r != NONE;) {
        const struct routine *routine = &search->graph->routines.items[r];
        struct visit *visit = &search->visits[r];
        if (visit->calls_seen == routine->call_count) {
            finish(search, r);
            r = visit->caller;
            continue;
        }
        int callee = search->graph->calls.items[routine->first_call + visit->calls_seen].callee;
        const struct visit *below = &search->visits[callee];
        if (!below->found) {
            r = enter(search, callee, r);
            continue;
        }
        if (below->place == NONE && below->low < visit->low)
            visit->low = below->low;
        visit->calls_seen++;
    }
}

static bool takes_inflow(const struct call_graph *graph, const struct call *call)
{
    return !(graph->routines.items[call->callee].flags & ROUTINE_COUNTED);
}

/* Carries the inflow through the component once, and returns the calls that this makes. */
static double run_level(struct call_graph *graph, struct visit *visits, int first, int end)
{
    double total = 0;
    for (int place = first; place < end; place++) {
        struct visit *visit = &visits[graph->order[place]];
        total += visit->level = fmin(visit->inflow, MAX_CALLS);
        visit->inflow = 0;
        FOR_CALLS (call, graph, graph->order[place]) {
            if (visits[call->callee].component != first)
                continue;
            graph->routines.items[call->callee].is_recursive = true;
            if (takes_inflow(graph, call))
                visits[call->callee].inflow += visit->level * call->rate;
        }
    }
    return total;
}

static void solve_component(struct call_graph *graph, struct visit *visits, int first, int end)
{
    double allowed = INFINITY, sum = 0, total;
    do {
        total = run_level(graph, visits, first, end);
        double scale = total > allowed ? allowed / total : 1;
        for (int place = first; place < end; place++) {
            struct visit *visit = &visits[graph->order[place]];
            graph->routines.items[graph->order[place]].calls += scale * visit->level;
            visit->inflow *= scale;
        }
        sum += total *= scale;
        allowed = RECURSION_DECAY * total;
    } while (total > NEGLIGIBLE * sum);

    for (int place = first; place < end; place++) {
        struct routine *routine = &graph->routines.items[graph->order[place]];
        routine->calls = fmin(routine->calls, MAX_CALLS);
        FOR_CALLS (call, graph, graph->order[place])
            if (visits[call->callee].component != first && takes_inflow(graph, call))
                visits[call->callee].inflow += routine->calls * call->rate;
    }
}

void call_graph_solve(struct call_graph *graph)
{
    int count = graph->routines.count;
    struct routine *routines = graph->routines.items;
    struct visit *visits = allocate_zeroed(count, sizeof *visits);
    struct search search = {graph, visits, allocate_zeroed(count, sizeof(int)), 0, 0, count};
    free(graph->order);
    graph->order = allocate_zeroed(count, sizeof *graph->order);
    /* A recursion is best entered where the program enters it. */
    static const unsigned roots[] = {ROUTINE_STARTS, ROUTINE_EXPOSED, 0};
    for (size_t i = 0; i < sizeof roots / sizeof *roots; i++)
        for (int r = 0; r < count; r++)
            if (!visits[r].found && (routines[r].flags & roots[i]) == roots[i])
                search_from(&search, r);
    for (int r = 0; r < count; r++) {
        visits[r].inflow = routines[r].entries;
        routines[r].calls = 0;
        routines[r].is_recursive = false;
    }
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && visits[graph->order[end]].component == first)
            end++;
        solve_component(graph, visits, first, end);
    }
    free(search.finished);
    free(visits);
}

void call_graph_free(struct call_graph *graph)
{
    free(graph->routines.items);
    free(graph->calls.items);
    free(graph->order);
    *graph = (struct call_graph){0};
}
