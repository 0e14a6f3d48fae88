#include "profile/call_graph.h"
#include "testsuite/unit/support/exact.h"
#include "testsuite/unit/support/testing.h"

#include <stdlib.h>

enum { ROUNDS = 200, MAX_ROUTINES = 20, LARGE = 200000 };

static void add_routine(struct call_graph *graph, double entries, unsigned flags)
{
    *ARRAY_ADD(graph->routines) =
        (struct routine){.flags = flags, .entries = entries, .first_call = graph->calls.count};
}

/* From the routine that was added last. */
static void add_call(struct call_graph *graph, int callee, double rate)
{
    *ARRAY_ADD(graph->calls) = (struct call){callee, rate, false};
    graph->routines.items[graph->routines.count - 1].call_count++;
}

/* Routines lie in random layers. Calls go to the same layer, where a routine's rates add up to at
   most `recursion`, or at any rate to a later one. */
static struct call_graph layered(double recursion)
{
    struct call_graph graph = {0};
    int count = 1 + random_below(MAX_ROUTINES), layers = 1 + random_below(6), layer[MAX_ROUTINES];
    for (int r = 0; r < count; r++)
        layer[r] = random_below(layers);
    for (int r = 0; r < count; r++) {
        static const unsigned kinds[] = {0, 0, ROUTINE_STARTS, ROUTINE_EXPOSED, ROUTINE_COUNTED};
        unsigned kind = kinds[random_below(5)];
        add_routine(&graph, kind ? random_below(8) : 0, kind);
        for (int calls = random_below(6), left = calls; left--;) {
            int callee = random_below(count);
            double share = (1 + random_below(64)) / 64.0;
            if (layer[callee] > layer[r])
                add_call(&graph, callee, share * (1 << random_below(8)));
            else if (layer[callee] == layer[r])
                add_call(&graph, callee, share * recursion / calls);
        }
    }
    return graph;
}

/* Routine r is block r + 1 of a flow graph whose entry supplies the calls from outside. */
static double *exact_calls(const struct call_graph *graph)
{
    struct graph flow = {.blocks.count = graph->routines.count + 1};
    double *share = allocate_zeroed(graph->routines.count + graph->calls.count, sizeof *share);
    for (int r = 0; r < graph->routines.count; r++) {
        share[flow.edges.count] = graph->routines.items[r].entries;
        *ARRAY_ADD(flow.edges) = (struct edge){.source = GRAPH_ENTRY, .target = r + 1};
        FOR_CALLS(call, graph, r)
        {
            bool counted = graph->routines.items[call->callee].flags & ROUTINE_COUNTED;
            share[flow.edges.count] = counted ? 0 : call->rate;
            *ARRAY_ADD(flow.edges) = (struct edge){.source = r + 1, .target = call->callee + 1};
        }
    }
    double *calls = exact_frequencies(&flow, share);
    free(share);
    free(flow.edges.items);
    return calls;
}

/* With rates up to 0.45, a level makes at most 0.45 / (1 - 0.45) of the calls of the one above. */
static void recursion_that_ends_is_solved_exactly(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct call_graph graph = layered(random_seed % 4 ? 0.45 : 0);
        double *expected = exact_calls(&graph), largest = 0;
        call_graph_solve(&graph);
        for (int r = 0; r < graph.routines.count; r++)
            largest = expected[r + 1] > largest ? expected[r + 1] : largest;
        for (int r = 0; r < graph.routines.count; r++)
            assert_near(graph.routines.items[r].calls, expected[r + 1], 1e-7, 1e-8 * largest);
        free(expected);
        call_graph_free(&graph);
    }
}

static void order_and_recursion_follow_reachability(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct call_graph graph = layered(20);
        int count = graph.routines.count, place[MAX_ROUTINES];
        bool reaches[MAX_ROUTINES][MAX_ROUTINES] = {0};
        call_graph_solve(&graph);
        for (int r = 0; r < count; r++) {
            place[graph.order[r]] = r;
            FOR_CALLS(call, &graph, r)
            reaches[r][call->callee] = true;
        }
        for (int by = 0; by < count; by++)
            for (int pair = 0; pair < count * count; pair++)
                reaches[pair / count][pair % count] |=
                    reaches[pair / count][by] && reaches[by][pair % count];
        for (int r = 0; r < count; r++) {
            const struct routine *routine = &graph.routines.items[r];
            assert_holds(routine->is_recursive == reaches[r][r]);
            assert_holds(routine->calls >= routine->entries && routine->calls <= MAX_CALLS);
            for (int other = 0; other < count; other++)
                assert_holds(!reaches[r][other] || reaches[other][r] || place[r] < place[other]);
        }
        call_graph_free(&graph);
    }
}

/* A tree walk that visits 30 children of each node would never end. Its loop still counts. */
static void endless_recursion_is_cut_to_ten_levels(void **state)
{
    (void)state;
    struct call_graph graph = {0};
    add_routine(&graph, 1, ROUTINE_STARTS);
    add_call(&graph, 1, 30);
    add_routine(&graph, 0, 0);
    add_call(&graph, 0, 1);
    add_call(&graph, 2, 2);
    add_routine(&graph, 0, 0);
    call_graph_solve(&graph);
    assert_near(graph.routines.items[0].calls, 10, 1e-7, 0);
    assert_near(graph.routines.items[1].calls, 300, 1e-7, 0);
    assert_near(graph.routines.items[2].calls, 600, 1e-7, 0);
    call_graph_free(&graph);
}

static void a_long_ring_needs_no_stack_and_stays_finite(void **state)
{
    (void)state;
    struct call_graph graph = {0};
    for (int r = 0; r < LARGE; r++) {
        add_routine(&graph, r == 0, r == 0 ? ROUTINE_STARTS : 0);
        add_call(&graph, (r + 1) % LARGE, r < LARGE - 1 ? 2 : 0);
    }
    call_graph_solve(&graph);
    assert_near(graph.routines.items[20].calls, 1 << 20, 0, 0);
    assert_near(graph.routines.items[LARGE - 1].calls, MAX_CALLS, 0, 0);
    call_graph_free(&graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recursion_that_ends_is_solved_exactly),
        cmocka_unit_test(order_and_recursion_follow_reachability),
        cmocka_unit_test(endless_recursion_is_cut_to_ten_levels),
        cmocka_unit_test(a_long_ring_needs_no_stack_and_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
