#include "profile/balance.h"
#include "testsuite/unit/support/exact.h"
#include "testsuite/unit/support/sketch.h"
#include "testsuite/unit/support/testing.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 150, ENTRY_COUNT = 1000000 };

static double *frequencies_of(const struct graph *graph)
{
    double *share = sketch_shares(graph), *frequency = exact_frequencies(graph, share);
    free(share);
    return frequency;
}

static void give_counts(struct graph *graph, enum quality quality)
{
    double *frequency = frequencies_of(graph);
    FOR_BLOCKS (b, graph)
        graph->blocks.items[b].count = count_from_double(frequency[b] * ENTRY_COUNT, quality);
    free(frequency);
}

static bool always_stops(int number)
{
    (void)number;
    return true;
}

static bool never_stops(int number)
{
    return !always_stops(number);
}

static void rebalance(struct graph *graph, int cold, bool (*may_stop)(int), bool rescale)
{
    struct balance balance;
    balance_start(&balance, graph);
    if (cold != NONE)
        balance.cold[cold] = true;
    balance_avoid_cold(&balance, may_stop);
    balance_store(&balance, rescale);
    balance_free(&balance);
}

static void assert_balanced(const struct graph *graph)
{
    double *frequency = frequencies_of(graph);
    double entry = count_to_double(graph->blocks.items[GRAPH_ENTRY].count);
    FOR_BLOCKS (b, graph) {
        assert_holds(count_known(graph->blocks.items[b].count));
        assert_near(count_to_double(graph->blocks.items[b].count), frequency[b] * entry, 0.005, 1);
        double sum = 0;
        FOR_SUCCS (e, graph, b) {
            struct probability probability = graph->edges.items[e].probability;
            assert_holds(probability_known(probability));
            assert_holds(edge_is_ordinary(graph, e) || probability_is_never(probability));
            sum += probability_to_double(probability);
        }
        assert_near(sum, b != GRAPH_EXIT, 0.002, 0);
    }
    free(frequency);
}

static void a_balanced_graph_keeps_every_number(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct graph graph = sketch_tangled();
        random_start(random_seed);
        struct graph twin = sketch_tangled();
        give_counts(&graph, QUALITY_PRECISE);
        give_counts(&twin, QUALITY_PRECISE);
        rebalance(&graph, NONE, never_stops, false);
        FOR_BLOCKS (b, &graph) {
            assert_holds(graph.blocks.items[b].count.value == twin.blocks.items[b].count.value);
            assert_holds(graph.blocks.items[b].count.quality == QUALITY_PRECISE);
        }
        assert_memory_equal(graph.edges.items, twin.edges.items,
                            graph.edges.count * sizeof *graph.edges.items);
        graph_free(&graph);
        graph_free(&twin);
    }
}

static void damage(struct graph *graph)
{
    for (int b = GRAPH_EXIT; b < graph->blocks.count; b++) {
        struct count *count = &graph->blocks.items[b].count;
        if (!random_below(3))
            count->value = random_below(3) ? random_up_to(COUNT_MAX) : COUNT_UNKNOWN;
    }
    /* An unknown exit beside edges that leave it nothing would make its loop endless. */
    int unknown = random_below(graph->edges.count);
    FOR_EDGES (e, graph)
        if (!random_below(4) && edge_is_ordinary(graph, e) &&
            edge_source(graph, e) != edge_source(graph, unknown))
            graph->edges.items[e].probability.value = (1 + random_below(16)) * PROBABILITY_ONE / 16;
    graph->edges.items[unknown].probability = probability_unknown();
}

static void damage_is_mended_at_the_same_scale(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct graph graph = sketch_tangled();
        enum quality quality = random_quality();
        give_counts(&graph, quality);
        damage(&graph);
        rebalance(&graph, NONE, never_stops, false);
        assert_holds(graph.blocks.items[GRAPH_ENTRY].count.value == ENTRY_COUNT);
        FOR_BLOCKS (b, &graph)
            assert_holds(graph.blocks.items[b].count.quality <= quality);
        assert_balanced(&graph);
        graph_free(&graph);
    }
}

static void only_guesses_are_rescaled(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct graph graph = sketch_tangled();
        bool measured = random_below(2);
        if (measured)
            give_counts(&graph, QUALITY_PRECISE);
        rebalance(&graph, NONE, never_stops, true);
        assert_balanced(&graph);
        double largest = 0;
        FOR_BLOCKS (b, &graph)
            largest = fmax(largest, count_to_double(graph.blocks.items[b].count));
        if (measured)
            assert_holds(graph.blocks.items[GRAPH_ENTRY].count.value == ENTRY_COUNT);
        else
            assert_near(largest, 0x1p30, 0.05, 0);
        graph_free(&graph);
    }
}

enum { FORK = GRAPH_EXIT + 1, CALLER, COLD };

/* FORK goes to the exit, or by way of CALLER to COLD. */
static struct graph cold_path(enum quality quality)
{
    random_start(1);
    struct graph graph = sketch_empty();
    for (int b = FORK; b <= COLD; b++)
        sketch_add_edge(&graph, sketch_add_block(&graph), b == COLD ? GRAPH_EXIT : b + 1, 0);
    sketch_add_edge(&graph, FORK, GRAPH_EXIT, 0);
    sketch_finish(&graph, FORK);
    give_counts(&graph, quality);
    return graph;
}

static void flow_turns_away_before_a_cold_block(void **state)
{
    (void)state;
    struct graph graph = cold_path(QUALITY_LOCAL);
    rebalance(&graph, COLD, never_stops, false);
    assert_true(count_is_never(graph.blocks.items[COLD].count));
    assert_true(count_is_never(graph.blocks.items[CALLER].count));
    assert_balanced(&graph);
    graph_free(&graph);
}

static void flow_ends_in_a_call_before_a_cold_block(void **state)
{
    (void)state;
    struct graph graph = cold_path(QUALITY_LOCAL);
    uint64_t calls = graph.blocks.items[CALLER].count.value;
    rebalance(&graph, COLD, always_stops, false);
    assert_true(count_is_never(graph.blocks.items[COLD].count));
    assert_int_equal(graph.blocks.items[CALLER].count.value, calls);
    graph_free(&graph);
}

static void a_function_that_is_all_cold_still_runs(void **state)
{
    (void)state;
    struct graph graph = cold_path(QUALITY_LOCAL);
    rebalance(&graph, FORK, never_stops, false);
    assert_int_equal(graph.blocks.items[FORK].count.value, ENTRY_COUNT);
    assert_balanced(&graph);
    graph_free(&graph);
}

static void a_known_loss_is_kept(void **state)
{
    (void)state;
    struct graph graph = cold_path(QUALITY_PRECISE);
    struct balance balance;
    balance_start(&balance, &graph);
    balance.retained[COLD] = 0.25;
    balance_store(&balance, false);
    balance_free(&balance);
    assert_near(count_to_double(graph.blocks.items[COLD].count),
                count_to_double(graph.blocks.items[CALLER].count) / 4, 0, 1);
    assert_int_equal(graph.blocks.items[COLD].count.quality, QUALITY_ADJUSTED);
    graph_free(&graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_balanced_graph_keeps_every_number),
        cmocka_unit_test(damage_is_mended_at_the_same_scale),
        cmocka_unit_test(only_guesses_are_rescaled),
        cmocka_unit_test(flow_turns_away_before_a_cold_block),
        cmocka_unit_test(flow_ends_in_a_call_before_a_cold_block),
        cmocka_unit_test(a_function_that_is_all_cold_still_runs),
        cmocka_unit_test(a_known_loss_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
