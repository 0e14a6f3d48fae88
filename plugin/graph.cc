#include "plugin/graph.h"

#include "plugin/mirrors.h"
#include "plugin/numbers.h"

using odds::array_grow;

bool ipa_planning_began;

/* The graph's index of each block and loop, by GCC's number. */
static ARRAY(int) block_index, loop_index;

template <typename Integer> static double trips(bool known, const Integer &latch_executions)
{
    return known && wi::fits_shwi_p(latch_executions) ? (double)latch_executions.to_shwi() + 1 : 0;
}

/* Only for a graph that is up to date. */
static inline basic_block block_of(const odds::block &ours)
{
    return (basic_block)ours.identity; /* NOLINT(performance-no-int-to-ptr) */
}

static unsigned section_flags(basic_block block)
{
    return odds::BLOCK_COLD_SECTION |
           (probably_never_executed_bb_p(subject, block) ? 0 : odds::BLOCK_MISPLACED);
}

static void add_blocks(odds::graph *graph)
{
    ARRAY_RESIZE(block_index, last_basic_block_for_fn(subject));
    ARRAY_RESERVE(graph->blocks, n_basic_blocks_for_fn(subject));
    odds::block *ours = graph->blocks.items;
    int *index = block_index.items, count = 0, edges = 0;
    /* In GIMPLE the flag means nothing. */
    int cold = subject_is_rtl() ? BB_COLD_PARTITION : -1;
    auto add = [&](basic_block block) __attribute__((always_inline))
    {
        int succs = (int)EDGE_COUNT(block->succs);
        edges += succs;
        index[block->index] = count++;
        *ours++ = {from_gcc(block->count),
                   (uintptr_t)block,
                   block->index,
                   0,
                   succs,
                   0,
                   0,
                   odds::NONE,
                   BB_PARTITION(block) == cold ? section_flags(block) : 0};
    };
    basic_block entry = ENTRY_BLOCK_PTR_FOR_FN(subject), exit = EXIT_BLOCK_PTR_FOR_FN(subject);
    add(entry);
    add(exit);
    for (basic_block block = entry->next_bb; block != exit; block = block->next_bb)
        add(block);
    graph->blocks.count = count;
    ARRAY_RESIZE(graph->edges, edges);
}

static inline unsigned edge_flags(int flags)
{
    unsigned if_true = flags & EDGE_TRUE_VALUE ? odds::EDGE_IF_TRUE : 0;
    if (__builtin_expect(!(flags & (EDGE_EH | EDGE_FAKE | EDGE_ABNORMAL)), true))
        return if_true;
    return if_true | (flags & EDGE_EH ? odds::EDGE_THROWS : 0) |
           (flags & EDGE_FAKE ? odds::EDGE_IMAGINARY : 0) |
           ((flags & (EDGE_ABNORMAL | EDGE_SIBCALL)) == EDGE_ABNORMAL ? odds::EDGE_IRREGULAR : 0);
}

static void add_edges(odds::graph *graph)
{
    odds::block *blocks = graph->blocks.items;
    odds::edge *ours = graph->edges.items;
    const int *index = block_index.items;
    for (int source = 0, count = graph->blocks.count; source < count; source++) {
        if (!blocks[source].succ_count)
            continue;
        for (const_edge e : *block_of(blocks[source])->succs) {
            int target = index[e->dest->index];
            blocks[target].pred_count++;
            *ours++ = {source, target, from_gcc(e->probability), edge_flags(e->flags)};
        }
    }
}

static rtx branch_note(const odds::block &ours)
{
    if (ours.succ_count != 2 || ours.number < NUM_FIXED_BLOCKS)
        return NULL_RTX;
    rtx note = probability_note(block_of(ours));
    return note && any_condjump_p(BB_END(block_of(ours))) ? note : NULL_RTX;
}

static void add_notes(odds::graph *graph)
{
    FOR_BLOCKS (b, graph) {
        const odds::block &ours = graph->blocks.items[b];
        if (rtx note = branch_note(ours))
            *ARRAY_ADD(graph->mirrors) = {
                odds::MIRROR_NOTE,
                ours.first_succ + (BRANCH_EDGE(block_of(ours)) != EDGE_SUCC(block_of(ours), 0)),
                {},
                from_gcc(profile_probability::from_reg_br_prob_note(XINT(note, 0)))};
    }
}

static void add_loop(odds::graph *graph, const class loop *loop)
{
    int parent = loop_index.items[loop_outer(loop)->num];
    loop_index.items[loop->num] = parent;
    /* A loop that waits to be removed has lost its header. */
    if (!loop->header || loop->header->index >= block_index.count ||
        subject_block(loop->header->index) != loop->header)
        return;
    int index = loop_index.items[loop->num] = graph->loops.count;
    *ARRAY_ADD(graph->loops) = {
        loop->num,
        block_index.items[loop->header->index],
        parent,
        index,
        trips(loop->any_upper_bound, loop->nb_iterations_upper_bound),
        trips(loop->any_likely_upper_bound, loop->nb_iterations_likely_upper_bound),
        trips(loop->any_estimate, loop->nb_iterations_estimate),
        annotations(loop)};
}

static void add_loops(odds::graph *graph)
{
    const class loop *root = loops_for_fn(subject)->tree_root;
    ARRAY_RESIZE(loop_index, (int)number_of_loops(subject));
    loop_index.items[root->num] = odds::NONE;
    for (const class loop *loop = root->inner; loop;) {
        add_loop(graph, loop);
        if (loop->inner) {
            loop = loop->inner;
            continue;
        }
        while (loop != root && !loop->next)
            loop = loop_outer(loop);
        loop = loop == root ? NULL : loop->next;
    }
    graph->loops_stale = loops_state_satisfies_p(subject, LOOPS_NEED_FIXUP);
    if (!root->inner)
        return;
    FOR_BLOCKS (b, graph) {
        const class loop *father = block_of(graph->blocks.items[b])->loop_father;
        if (father != root && father && father->num < loop_index.count &&
            get_loop(subject, father->num) == father)
            graph->blocks.items[b].loop = loop_index.items[father->num];
    }
}

void read_graph(odds::graph *graph)
{
    odds::graph_clear(graph);
    add_blocks(graph);
    add_edges(graph);
    if (loops_for_fn(subject))
        add_loops(graph);
    odds::graph_link(graph);
    if (subject_is_rtl())
        add_notes(graph);
    graph->frozen = is_frozen();
    if (cgraph_node *node = mirroring_node()) {
        *ARRAY_ADD(graph->mirrors) = {
            odds::MIRROR_ENTRY, odds::GRAPH_ENTRY, from_gcc(node->count), {}};
        for_each_call(node, [&](cgraph_edge *call, basic_block caller) {
            *ARRAY_ADD(graph->mirrors) = {
                odds::MIRROR_CALL, block_index.items[caller->index], from_gcc(call->count), {}};
        });
    }
}

static void write_estimate(const odds::loop &ours)
{
    class loop *loop = get_loop(subject, ours.number);
    if (ours.expected_trips == trips(loop->any_estimate, loop->nb_iterations_estimate))
        return;
    /* GCC keeps the lower of two estimates. */
    loop->any_estimate = false;
    if (ours.expected_trips > 0)
        record_niter_bound(loop, (HOST_WIDE_INT)ours.expected_trips - 1, true, false);
}

void write_graph(const odds::graph *graph)
{
    subject_scope scope;
    FOR_BLOCKS (b, graph) {
        const odds::block &ours = graph->blocks.items[b];
        basic_block block = subject_block(ours.number);
        block->count = to_gcc(ours.count);
        for (int i = 0; i < ours.succ_count; i++)
            EDGE_SUCC(block, i)->probability =
                to_gcc(graph->edges.items[ours.first_succ + i].probability);
        if (subject_is_rtl() && b > odds::GRAPH_EXIT && probability_note(block) &&
            any_condjump_p(BB_END(block)))
            update_br_prob_note(block);
    }
    for (int l = 0; l < graph->loops.count; l++)
        write_estimate(graph->loops.items[l]);
    update_max_bb_count();
    cgraph_node *node = subject_is_rtl() ? NULL : cgraph_node::get(subject->decl);
    if (!node)
        return;
    /* Otherwise GCC would scale the body back to the node's count. */
    if (node->count.initialized_p())
        node->count = ENTRY_BLOCK_PTR_FOR_FN(subject)->count;
    for_each_call(node, [](cgraph_edge *call, basic_block block) { call->count = block->count; });
}
