/* A run's counts are partly hidden and its probabilities replaced. What was not hidden must hold.
 */
#include "profile/flow.h"
#include "profile/infill.h"
#include "testsuite/unit/support/sketch.h"
#include "testsuite/unit/support/testing.h"

#include <stdlib.h>

#define ENTRIES 1e6

/* Hides the counts of one branch in `rarity`, or of none. */
static struct given *run_and_hide(const struct graph *graph, int rarity)
{
    struct flow *solver = flow_plan(graph);
    struct given *given = allocate_zeroed(graph->edges.count, sizeof *given);
    double *share = sketch_shares(graph),
           *frequency = allocate_zeroed(graph->blocks.count, sizeof *frequency);
    flow_solve(solver, share, frequency);
    FOR_BLOCKS (b, graph) {
        bool hidden =
            graph->blocks.items[b].succ_count < 2 || (rarity && random_below(rarity) == 0);
        FOR_SUCCS (e, graph, b)
            given[e] = hidden ? (struct given){-1, false}
                              : (struct given){ENTRIES * frequency[b] * share[e], true};
    }
    free(frequency);
    free(share);
    flow_free(solver);
    return given;
}

static void known_counts_hold_and_all_add_up(void **state)
{
    (void)state;
    FOR_SEEDS (500) {
        struct graph graph = sketch_empty();
        sketch_finish(&graph, sketch_add_nest(&graph, 1 + random_below(30), GRAPH_EXIT));
        struct given *given = run_and_hide(&graph, random_seed % 4);
        double *flow = allocate_zeroed(graph.edges.count, sizeof *flow);
        sketch_draw_probabilities(&graph);
        infill(&graph, ENTRIES, given, flow);
        FOR_BLOCKS (b, &graph) {
            double in = b == GRAPH_ENTRY ? ENTRIES : 0, out = b == GRAPH_EXIT ? ENTRIES : 0;
            FOR_PREDS (e, &graph, b)
                in += flow[e];
            FOR_SUCCS (e, &graph, b) {
                out += flow[e];
                if (given[e].is_firm)
                    assert_near(flow[e], given[e].count, 1e-6, 1);
            }
            assert_near(in, out, 1e-6, 1);
        }
        free(flow);
        free(given);
        graph_free(&graph);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(known_counts_hold_and_all_add_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
