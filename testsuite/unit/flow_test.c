#include "profile/flow.h"
#include "testsuite/unit/support/exact.h"
#include "testsuite/unit/support/sketch.h"
#include "testsuite/unit/support/testing.h"

#include <stdlib.h>

enum { ROUNDS = 100, LARGE = 100000 };

static double *solved(const struct graph *graph, const double *share)
{
    double *frequency = allocate_zeroed(graph->blocks.count, sizeof *frequency);
    struct flow *flow = flow_plan(graph);
    flow_solve(flow, share, frequency);
    flow_free(flow);
    return frequency;
}

/* Frees both. */
static void assert_same(const struct graph *graph, double *found, double *expected, double error)
{
    FOR_BLOCKS (b, graph)
        assert_near(found[b], expected[b], error, 0);
    free(found);
    free(expected);
}

/* Frees the graph. */
static void assert_solves_exactly(struct graph *graph)
{
    double *share = sketch_shares(graph);
    assert_same(graph, solved(graph, share), exact_frequencies(graph, share), 1e-10);
    free(share);
    graph_free(graph);
}

static void nested_and_irreducible_loops(void **state)
{
    (void)state;
    FOR_SEEDS (2 * ROUNDS) {
        struct graph graph = sketch_empty();
        int first = sketch_add_nest(&graph, 1 + random_below(30), GRAPH_EXIT);
        sketch_add_jumps(&graph, random_seed % 2 * random_below(20), 0);
        sketch_finish(&graph, first);
        assert_solves_exactly(&graph);
    }
}

static void exceptional_edges_with_one_plan(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct graph graph = sketch_tangled();
        struct flow *flow = flow_plan(&graph);
        for (int again = 0; again < 2; again++) {
            sketch_draw_probabilities(&graph);
            double *share = sketch_shares(&graph);
            double *frequency = allocate_zeroed(graph.blocks.count, sizeof *frequency);
            flow_solve(flow, share, frequency);
            assert_same(&graph, frequency, exact_frequencies(&graph, share), 1e-10);
            free(share);
        }
        flow_free(flow);
        graph_free(&graph);
    }
}

static void flow_that_leaks_or_is_cut_off(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct graph graph = sketch_tangled();
        FOR_EDGES (e, &graph)
            if (!random_below(4))
                graph.edges.items[e].probability.value /= random_below(4) ? 2 : PROBABILITY_ONE;
        assert_solves_exactly(&graph);
    }
}

static void fed_flow_adds_to_that_from_the_entry(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct graph graph = sketch_tangled();
        struct flow *flow = flow_plan(&graph);
        double *share = sketch_shares(&graph), *expected = exact_frequencies(&graph, share);
        for (int b = GRAPH_EXIT + 1 + random_below(2); b < graph.blocks.count;
             b += 1 + random_below(20)) {
            double amount = random_below(40) / 8.0, *fed = exact_frequencies_from(&graph, share, b);
            flow_feed(flow, b, amount);
            FOR_BLOCKS (other, &graph)
                expected[other] += amount * fed[other];
            free(fed);
        }
        double *found = allocate_zeroed(graph.blocks.count, sizeof *found);
        /* A solve must not use up what was fed. */
        flow_solve(flow, share, found);
        flow_solve(flow, share, found);
        assert_same(&graph, found, expected, 1e-10);
        free(share);
        flow_free(flow);
        graph_free(&graph);
    }
}

static void loops_that_are_rarely_left(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct graph graph = sketch_empty();
        sketch_finish(&graph, sketch_add_nest(&graph, 12, GRAPH_EXIT));
        FOR_EDGES (e, &graph)
            if (graph.blocks.items[edge_source(&graph, e)].succ_count == 2)
                graph.edges.items[e].probability.value =
                    graph.edges.items[e].flags & EDGE_IF_TRUE ? PROBABILITY_ONE - 3 : 3;
        assert_solves_exactly(&graph);
    }
}

static void endless_loops_get_fixed_trips(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct graph graph = sketch_empty();
        int fork = sketch_add_block(&graph), header = sketch_add_block(&graph);
        sketch_add_edge(&graph, fork, GRAPH_EXIT, 0);
        sketch_add_edge(&graph, fork, header, 0);
        sketch_add_edge(&graph, header, GRAPH_EXIT, random_below(2) ? EDGE_IMAGINARY : EDGE_THROWS);
        sketch_add_edge(&graph, header, sketch_add_nest(&graph, random_below(12), header), 0);
        sketch_finish(&graph, sketch_add_nest(&graph, random_below(10), fork));
        double *share = sketch_shares(&graph), *found = solved(&graph, share);
        FOR_PREDS (e, &graph, header)
            if (edge_source(&graph, e) != fork)
                share[e] *= 1 - 1.0 / FLOW_ENDLESS_TRIPS;
        assert_same(&graph, found, exact_frequencies(&graph, share), 1e-9);
        free(share);
        graph_free(&graph);
    }
}

/* Too large for the exact solver, so the answer comes first: the shares are those of one random
   walk, whose visits then solve the equations. */
static void assert_solves_clique(int steps)
{
    enum { SIZE = 160, FIRST = GRAPH_EXIT + 1 };
    struct graph graph = sketch_empty();
    for (int i = 0; i < SIZE; i++)
        sketch_add_block(&graph);
    for (int source = FIRST; source < FIRST + SIZE; source++)
        for (int target = GRAPH_EXIT; target < FIRST + SIZE; target++)
            sketch_add_edge(&graph, source, target, EDGE_IRREGULAR);
    sketch_finish(&graph, FIRST);
    double *share = allocate_zeroed(graph.edges.count, sizeof *share);
    double *visits = allocate_zeroed(graph.blocks.count, sizeof *visits);
    for (int b = GRAPH_ENTRY; visits[b]++, b != GRAPH_EXIT;) {
        int choice = b == GRAPH_ENTRY || steps-- == 0 ? 0 : 1 + random_below(SIZE);
        int e = graph.blocks.items[b].first_succ + choice;
        share[e]++;
        b = edge_target(&graph, e);
    }
    FOR_EDGES (e, &graph)
        if (share[e] > 0)
            share[e] /= visits[edge_source(&graph, e)];
    assert_same(&graph, solved(&graph, share), visits, 1e-4);
    free(share);
    graph_free(&graph);
}

static void a_dense_core_that_is_soon_left(void **state)
{
    (void)state;
    FOR_SEEDS (3)
        assert_solves_clique(40);
}

static void a_dense_core_that_is_rarely_left(void **state)
{
    (void)state;
    FOR_SEEDS (3)
        assert_solves_clique(50000);
}

/* Frees the graph. */
static void assert_conserves_flow(struct graph *graph, double error)
{
    double *share = sketch_shares(graph), *frequency = solved(graph, share);
    for (int b = GRAPH_EXIT; b < graph->blocks.count; b++) {
        double inflow = 0;
        FOR_PREDS (e, graph, b)
            inflow += frequency[edge_source(graph, e)] * share[e];
        assert_near(frequency[b], inflow, error, 1e-200);
    }
    assert_near(frequency[GRAPH_EXIT], 1, error, 0);
    free(share);
    free(frequency);
    graph_free(graph);
}

static void large_structured_code(void **state)
{
    (void)state;
    random_start(1);
    struct graph graph = sketch_empty();
    sketch_finish(&graph, sketch_add_nest(&graph, LARGE, GRAPH_EXIT));
    assert_conserves_flow(&graph, 1e-9);
}

/* Each block may leave, or go on to the next, to the first, or to a random one. */
static void assert_solves_large_chain(bool restarts, int jumps, double error)
{
    random_start(1);
    struct graph graph = sketch_empty();
    int first = sketch_add_block(&graph);
    for (int b = first; b < LARGE; b++) {
        sketch_add_edge(&graph, b, sketch_add_block(&graph), 0);
        sketch_add_edge(&graph, b, restarts ? first : GRAPH_EXIT, 0);
    }
    sketch_add_edge(&graph, first, GRAPH_EXIT, 0);
    sketch_add_edge(&graph, LARGE, GRAPH_EXIT, 0);
    sketch_add_jumps(&graph, jumps, 0);
    sketch_finish(&graph, first);
    assert_conserves_flow(&graph, error);
}

static void large_chains(void **state)
{
    (void)state;
    assert_solves_large_chain(false, 0, 1e-9);
    assert_solves_large_chain(true, 0, 1e-9);
}

static void large_random_graph(void **state)
{
    (void)state;
    assert_solves_large_chain(false, 2 * LARGE, 1e-4);
}

static void large_switch_in_a_loop(void **state)
{
    (void)state;
    random_start(1);
    struct graph graph = sketch_empty();
    int dispatch = sketch_add_block(&graph);
    sketch_add_edge(&graph, dispatch, GRAPH_EXIT, 0);
    while (graph.blocks.count < LARGE)
        sketch_add_edge(&graph, dispatch, sketch_add_nest(&graph, 1, dispatch), 0);
    sketch_finish(&graph, dispatch);
    assert_conserves_flow(&graph, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_and_irreducible_loops),
        cmocka_unit_test(exceptional_edges_with_one_plan),
        cmocka_unit_test(flow_that_leaks_or_is_cut_off),
        cmocka_unit_test(fed_flow_adds_to_that_from_the_entry),
        cmocka_unit_test(loops_that_are_rarely_left),
        cmocka_unit_test(endless_loops_get_fixed_trips),
        cmocka_unit_test(a_dense_core_that_is_soon_left),
        cmocka_unit_test(a_dense_core_that_is_rarely_left),
        cmocka_unit_test(large_structured_code),
        cmocka_unit_test(large_chains),
        cmocka_unit_test(large_random_graph),
        cmocka_unit_test(large_switch_in_a_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
