#include "profile/dominance.h"
#include "testsuite/unit/support/sketch.h"
#include "testsuite/unit/support/testing.h"

#include <stdlib.h>

enum { ROUNDS = 200, MAX_EDGES = 256 };

static uint64_t bit(int block)
{
    return block == NONE ? 0 : (uint64_t)1 << block;
}

/* The blocks that the entry reaches without passing `avoided`; with `usable`, those that so reach
   the exit or a block with no way on. */
static uint64_t connected(const struct graph *graph, const bool *usable, int avoided)
{
    uint64_t set = usable ? ~(uint64_t)0 : bit(GRAPH_ENTRY), last = 0;
    FOR_EDGES (e, graph)
        if (usable && usable[e])
            set &= ~bit(edge_source(graph, e));
    while ((set &= ~bit(avoided)) != last) {
        last = set;
        FOR_EDGES (e, graph)
            if (!usable && last & bit(edge_source(graph, e)))
                set |= bit(edge_target(graph, e));
            else if (usable && usable[e] && last & bit(edge_target(graph, e)))
                set |= bit(edge_source(graph, e));
    }
    return set;
}

static void assert_tree(const struct dominance *tree, const struct graph *graph, const bool *usable)
{
    uint64_t members = connected(graph, usable, NONE), listed = 0;
    FOR_BLOCKS (above, graph) {
        uint64_t beneath = members & ~connected(graph, usable, above);
        if (usable && above == GRAPH_EXIT)
            beneath = members;
        FOR_BLOCKS (below, graph) {
            assert_holds(dominates(tree, above, below) == !!(beneath & bit(below)));
            if (above != below && beneath & bit(below))
                assert_holds(tree->parent[below] != below &&
                             dominates(tree, above, tree->parent[below]) &&
                             dominates(tree, tree->parent[below], below));
        }
    }
    for (int i = 0; i < tree->count; i++) {
        assert_holds(i == 0 || listed & bit(tree->parent[tree->order[i]]));
        listed |= bit(tree->order[i]);
    }
    assert_holds(listed == (members & (bit(graph->blocks.count) - 1)));
}

static void dominators_match_the_definition(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct graph graph = sketch_empty();
        int first = sketch_add_nest(&graph, 1 + random_below(20), GRAPH_EXIT);
        /* Only a jump may reach these. */
        sketch_add_nest(&graph, random_below(10), first);
        sketch_add_jumps(&graph, random_below(12), 0);
        sketch_finish(&graph, first);
        struct dominance tree;
        dominance_forward(&tree, &graph);
        assert_tree(&tree, &graph, NULL);
        dominance_free(&tree);
        graph_free(&graph);
    }
}

static void post_dominators_match_the_definition(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct graph graph = sketch_tangled();
        bool usable[MAX_EDGES];
        int dead_end = random_below(graph.blocks.count);
        FOR_EDGES (e, &graph)
            usable[e] = edge_is_ordinary(&graph, e) && edge_source(&graph, e) != dead_end;
        struct dominance tree;
        dominance_backward(&tree, &graph, usable);
        assert_tree(&tree, &graph, usable);
        dominance_free(&tree);
        graph_free(&graph);
    }
}

static void endless_loops_join_the_tree(void **state)
{
    (void)state;
    FOR_SEEDS (ROUNDS) {
        struct graph graph = sketch_empty();
        int header = sketch_add_block(&graph), preheader = sketch_add_block(&graph);
        sketch_add_edge(&graph, header, sketch_add_nest(&graph, random_below(10), header), 0);
        sketch_add_edge(&graph, preheader, header, 0);
        sketch_finish(&graph, preheader);
        bool usable[MAX_EDGES];
        FOR_EDGES (e, &graph)
            usable[e] = true;
        struct dominance tree;
        dominance_backward(&tree, &graph, usable);
        assert_holds(tree.count == graph.blocks.count);
        assert_holds(tree.parent[preheader] == header);
        dominance_free(&tree);
        graph_free(&graph);
    }
}

static void a_long_chain_needs_no_deep_stack(void **state)
{
    (void)state;
    enum { LENGTH = 300000 };
    struct graph graph = sketch_empty();
    int first = GRAPH_EXIT;
    for (int i = 0; i < LENGTH; i++) {
        sketch_add_edge(&graph, sketch_add_block(&graph), first, 0);
        first = graph.blocks.count - 1;
    }
    sketch_finish(&graph, first);
    struct dominance tree;
    dominance_forward(&tree, &graph);
    assert_int_equal(tree.size[first], LENGTH + 1);
    dominance_free(&tree);
    graph_free(&graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dominators_match_the_definition),
        cmocka_unit_test(post_dominators_match_the_definition),
        cmocka_unit_test(endless_loops_join_the_tree),
        cmocka_unit_test(a_long_chain_needs_no_deep_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
