#include "profile/nearest_flow.h"
#include "profile/reconcile.h"
#include "testsuite/unit/support/exact.h"
#include "testsuite/unit/support/sketch.h"
#include "testsuite/unit/support/testing.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_BLOCKS = 200 };

/* The graph's probabilities serve as the prediction. */
static void mend(struct graph *graph, const double *samples, bool have_code)
{
    bool has_code[MOST_BLOCKS];
    FOR_BLOCKS (b, graph)
        has_code[b] = have_code && b > GRAPH_EXIT;
    double *prediction = sketch_shares(graph);
    reconcile(graph, &(struct sampling){samples, has_code, prediction, 1});
    free(prediction);
}

static double count_of(const struct graph *graph, int block)
{
    return count_to_double(graph->blocks.items[block].count);
}

static void predict(struct graph *graph, int block, int target, double probability)
{
    double weight[MOST_BLOCKS];
    FOR_SUCCS (e, graph, block)
        weight[e] = edge_target(graph, e) == target ? probability : 1 - probability;
    block_set_probabilities(graph, block, weight, QUALITY_GUESSED);
}

enum { BEFORE = GRAPH_EXIT + 1, TEST, LEFT, RIGHT, AFTER };

static struct graph linked(const int (*edges)[2], int count)
{
    struct graph graph = sketch_empty();
    while (sketch_add_block(&graph) < AFTER)
        continue;
    for (int i = 0; i < count; i++)
        sketch_add_edge(&graph, edges[i][0], edges[i][1], 0);
    sketch_finish(&graph, BEFORE);
    return graph;
}

static struct graph diamond(double left)
{
    static const int edges[][2] = {{BEFORE, TEST}, {TEST, LEFT},   {TEST, RIGHT},
                                   {LEFT, AFTER},  {RIGHT, AFTER}, {AFTER, GRAPH_EXIT}};
    struct graph graph = linked(edges, 6);
    predict(&graph, TEST, LEFT, left);
    return graph;
}

/* Its body is LEFT and RIGHT. 0 for trips that are not known. */
static struct graph loop_of(double trips)
{
    static const int edges[][2] = {{BEFORE, TEST}, {TEST, LEFT},  {TEST, AFTER},
                                   {LEFT, RIGHT},  {RIGHT, TEST}, {AFTER, GRAPH_EXIT}};
    struct graph graph = linked(edges, 6);
    double tests = trips > 0 ? trips + 1 : 0;
    *ARRAY_ADD(graph.loops) = (struct loop){1, TEST, NONE, 0, tests, tests, tests, 0};
    for (int b = TEST; b <= RIGHT; b++)
        graph.blocks.items[b].loop = 0;
    predict(&graph, TEST, LEFT, 0.9);
    return graph;
}

static void known_trips_overrule_samples_and_keep_their_total(void **state)
{
    (void)state;
    const double samples[] = {9018, 0, 9018, 11628, 2610, 2610, 9018};
    struct graph known = loop_of(6), unknown = loop_of(0);
    mend(&known, samples, true);
    mend(&unknown, samples, true);
    assert_true(count_of(&known, RIGHT) == 9967 && count_of(&known, AFTER) == 1661);
    assert_true(count_of(&unknown, RIGHT) == 2610 && count_of(&unknown, AFTER) == 9018);
    graph_free(&known);
    graph_free(&unknown);
}

static void a_long_loop_does_not_outgrow_its_samples(void **state)
{
    (void)state;
    struct graph graph = loop_of(65536);
    mend(&graph, (double[]){0, 0, 0, 655, 650, 651, 0}, true);
    assert_near(count_of(&graph, TEST), 655, 0.01, 0);
    assert_true(count_of(&graph, GRAPH_ENTRY) == 1);
    graph_free(&graph);
}

static void a_line_shared_with_a_loop_does_not_count(void **state)
{
    (void)state;
    struct graph graph = loop_of(0);
    mend(&graph, (double[]){100, 0, 50000, 50000, 49900, 49900, 50000}, true);
    assert_near(count_of(&graph, AFTER), 100, 0, 1);
    assert_near(count_of(&graph, LEFT), 49900, 0, 1);
    graph_free(&graph);
}

static void a_count_that_is_far_off_is_outvoted(void **state)
{
    (void)state;
    struct graph graph = diamond(0.9);
    mend(&graph, (double[]){1000, 0, 1001, 90000, 300, 700, 999}, true);
    assert_near(count_of(&graph, TEST), 1000, 0, 1);
    assert_near(count_of(&graph, LEFT), 300, 0, 1);
    graph_free(&graph);
}

static void noise_goes_to_the_larger_arm(void **state)
{
    (void)state;
    for (int swap = 0; swap < 2; swap++) {
        struct graph graph = diamond(0.5);
        mend(&graph, (double[]){950, 0, 951, 952, swap ? 900 : 100, swap ? 100 : 900, 953}, true);
        assert_near(count_of(&graph, swap ? RIGHT : LEFT), 100, 0, 1);
        graph_free(&graph);
    }
}

static void arms_without_samples_follow_the_prediction(void **state)
{
    (void)state;
    struct graph graph = diamond(0.8);
    mend(&graph, (double[]){1000, 0, 1000, 1000, 0, 0, 1000}, false);
    assert_near(count_of(&graph, LEFT), 800, 0, 1);
    mend(&graph, (double[]){1000, 0, 1000, 1000, 0, 0, 1000}, true);
    assert_near(count_of(&graph, LEFT), 800, 0.05, 0);
    graph_free(&graph);
}

static void an_arm_takes_what_the_other_leaves_and_is_never_dead(void **state)
{
    (void)state;
    struct graph graph = diamond(0.8);
    mend(&graph, (double[]){1000, 0, 1000, 1000, 0, 900, 1000}, true);
    assert_near(count_of(&graph, LEFT), 100, 0, 1);
    predict(&graph, TEST, LEFT, 0.8);
    mend(&graph, (double[]){1000, 0, 1000, 1000, 0, 1010, 1000}, true);
    assert_true(count_of(&graph, LEFT) == 1);
    graph_free(&graph);
}

static void true_counts_survive_a_wrong_prediction(void **state)
{
    (void)state;
    FOR_SEEDS (300) {
        struct graph graph = sketch_empty();
        sketch_finish(&graph, sketch_add_nest(&graph, 25, GRAPH_EXIT));
        double *shares = sketch_shares(&graph), *samples = exact_frequencies(&graph, shares);
        /* A little apart, since equal counts are taken for one that was shared. */
        FOR_BLOCKS (b, &graph)
            samples[b] = round(samples[b] * 1e9) + b;
        sketch_draw_probabilities(&graph);
        mend(&graph, samples, true);
        FOR_BLOCKS (b, &graph)
            assert_near(count_of(&graph, b), samples[b], 0.01, 1e3);
        free(samples);
        free(shares);
        graph_free(&graph);
    }
}

static void any_samples_give_a_consistent_profile(void **state)
{
    (void)state;
    FOR_SEEDS (3000) {
        struct graph graph = sketch_tangled();
        double samples[MOST_BLOCKS];
        FOR_BLOCKS (b, &graph)
            samples[b] = random_below(2) ? (double)random_up_to(1000000000000) : 0;
        mend(&graph, samples, random_below(2));
        assert_holds(graph_is_measured(&graph));
        FOR_BLOCKS (b, &graph) {
            uint32_t sum = 0;
            FOR_SUCCS (e, &graph, b)
                sum += edge_is_ordinary(&graph, e) ? graph.edges.items[e].probability.value : 0;
            assert_holds(sum == PROBABILITY_ONE || !block_has_ordinary_succ(&graph, b));
            assert_holds(
                b == GRAPH_ENTRY ||
                !counts_differ(count_to_double(block_inflow(&graph, b)), count_of(&graph, b)));
        }
        graph_free(&graph);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_trips_overrule_samples_and_keep_their_total),
        cmocka_unit_test(a_long_loop_does_not_outgrow_its_samples),
        cmocka_unit_test(a_line_shared_with_a_loop_does_not_count),
        cmocka_unit_test(a_count_that_is_far_off_is_outvoted),
        cmocka_unit_test(noise_goes_to_the_larger_arm),
        cmocka_unit_test(arms_without_samples_follow_the_prediction),
        cmocka_unit_test(an_arm_takes_what_the_other_leaves_and_is_never_dead),
        cmocka_unit_test(true_counts_survive_a_wrong_prediction),
        cmocka_unit_test(any_samples_give_a_consistent_profile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
