#include "profile/circulation.h"
#include "profile/nearest_flow.h"
#include "testsuite/unit/support/sketch.h"
#include "testsuite/unit/support/testing.h"

#include <stdlib.h>

enum { MOST_NODES = 12, MOST_CHANNELS = 30 };

static int64_t cost_at(const struct channel *channel, int64_t flow)
{
    return flow < channel->wanted ? (channel->wanted - flow) * channel->under
                                  : (flow - channel->wanted) * channel->over;
}

/* Bellman and Ford's test. Costs are convex, so a flow is the cheapest just if no cycle gains by
   carrying one unit more. */
static bool can_be_cheaper(const struct channel *channels, int count)
{
    int64_t distance[MOST_NODES] = {0};
    bool shortened = false;
    for (int round = 0; round <= MOST_NODES; round++) {
        shortened = false;
        for (const struct channel *c = channels; c < channels + count; c++)
            for (int step = c->flow ? -1 : 1; step <= 1; step += 2) {
                int from = step > 0 ? c->from : c->to, to = step > 0 ? c->to : c->from;
                int64_t way = distance[from] + cost_at(c, c->flow + step) - cost_at(c, c->flow);
                shortened |= way < distance[to];
                distance[to] = way < distance[to] ? way : distance[to];
            }
    }
    return shortened;
}

static bool is_conserved(const struct channel *channels, int count)
{
    int64_t surplus[MOST_NODES] = {0};
    bool conserved = true;
    for (const struct channel *c = channels; c < channels + count; c++) {
        surplus[c->to] += c->flow;
        surplus[c->from] -= c->flow;
        conserved &= c->flow >= 0;
    }
    for (int n = 0; n < MOST_NODES; n++)
        conserved &= surplus[n] == 0;
    return conserved;
}

static void solve_random(struct channel *channels, int count, int nodes, uint64_t largest)
{
    for (int c = 0; c < count; c++) {
        channels[c].from = random_below(nodes);
        channels[c].to = random_below(nodes);
        channels[c].under = (int)random_up_to(20);
        channels[c].over = (int)random_up_to(20);
        channels[c].wanted = (int64_t)random_up_to(largest);
    }
    circulation_solve(channels, count, nodes);
    assert_holds(is_conserved(channels, count));
}

static int64_t total_cost(const struct channel *channels, int count)
{
    int64_t total = 0;
    for (int c = 0; c < count; c++)
        total += cost_at(&channels[c], channels[c].flow);
    return total;
}

static void matches_trying_every_flow(void **state)
{
    (void)state;
    enum { COUNT = 4, LARGEST = 3, CHOICES = COUNT * LARGEST + 1 };
    FOR_SEEDS (150) {
        struct channel channels[COUNT];
        solve_random(channels, COUNT, 3, LARGEST);
        int64_t found = total_cost(channels, COUNT), least = INT64_MAX;
        for (int flows = 0; flows < CHOICES * CHOICES * CHOICES * CHOICES; flows++) {
            for (int c = 0, rest = flows; c < COUNT; c++, rest /= CHOICES)
                channels[c].flow = rest % CHOICES;
            if (is_conserved(channels, COUNT) && total_cost(channels, COUNT) < least)
                least = total_cost(channels, COUNT);
        }
        assert_holds(found == least);
    }
}

static void leaves_no_cheaper_flow(void **state)
{
    (void)state;
    FOR_SEEDS (5000) {
        struct channel channels[MOST_CHANNELS];
        int count = 1 + random_below(MOST_CHANNELS);
        solve_random(channels, count, 1 + random_below(MOST_NODES), (uint64_t)1 << 50);
        assert_holds(!can_be_cheaper(channels, count));
    }
}

static void check_consistent(const struct graph *graph, const struct wish *edges,
                             const struct wish *blocks)
{
    FOR_BLOCKS (b, graph) {
        double in = 0, out = 0;
        FOR_PREDS (e, graph, b)
            in += edges[e].flow;
        FOR_SUCCS (e, graph, b) {
            out += edges[e].flow;
            assert_holds(edge_is_ordinary(graph, e) ? edges[e].flow >= 0 : edges[e].flow == 0);
        }
        assert_near(b == GRAPH_ENTRY ? out : in, blocks[b].flow, 1e-14, 0);
        if (block_has_ordinary_succ(graph, b))
            assert_near(out, blocks[b].flow, 1e-14, 0);
    }
}

static struct wish *random_wishes(int count)
{
    struct wish *wishes = allocate_zeroed(count, sizeof *wishes);
    for (int i = 0; i < count; i++)
        if (random_below(2))
            wishes[i] = (struct wish){(double)random_up_to(1000000000000000), 3, 4, 0};
    return wishes;
}

static void any_wishes_give_consistent_counts(void **state)
{
    (void)state;
    FOR_SEEDS (1000) {
        struct graph graph = sketch_tangled();
        struct wish *edges = random_wishes(graph.edges.count);
        struct wish *blocks = random_wishes(graph.blocks.count);
        nearest_flow(&graph, edges, blocks);
        check_consistent(&graph, edges, blocks);
        free(edges);
        free(blocks);
        graph_free(&graph);
    }
}

static void a_fixed_entry_holds_beside_a_long_loop(void **state)
{
    (void)state;
    struct graph graph = sketch_empty();
    int loop = sketch_add_block(&graph), dead_end = sketch_add_block(&graph);
    sketch_add_edge(&graph, loop, loop, 0);
    sketch_add_edge(&graph, loop, dead_end, 0);
    sketch_finish(&graph, loop);
    struct wish edges[3] = {0}, blocks[4] = {0};
    blocks[GRAPH_ENTRY] = (struct wish){1000001, COST_FIXED, COST_FIXED, 0};
    blocks[loop] = (struct wish){1e15, 1, 1, 0};
    blocks[dead_end] = (struct wish){7, 1000, 1000, 0};
    nearest_flow(&graph, edges, blocks);
    assert_true(blocks[dead_end].flow == 1000001 && blocks[loop].flow == 1e15);
    check_consistent(&graph, edges, blocks);
    graph_free(&graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_trying_every_flow),
        cmocka_unit_test(leaves_no_cheaper_flow),
        cmocka_unit_test(any_wishes_give_consistent_counts),
        cmocka_unit_test(a_fixed_entry_holds_beside_a_long_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
