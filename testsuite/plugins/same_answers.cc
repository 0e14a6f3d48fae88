/* Before every pass, goes from GCC's own blocks, edges and loops to those of odds.h, and holds each
   answer against GCC's. A difference is an error. Ends with a line of totals. */
#include "testsuite/plugins/test_plugin.h"

#include "passes/odds.h"

static const odds_api *odds;
static odds_function *ours;
static long answers[ODDS_SIZE_MAX + 1], last_branches, explained_branches;
static bool is_skewed;

static void expect(bool holds, const char *what, int number)
{
    if (!holds)
        error_at(UNKNOWN_LOCATION, "%s differs for %d of %s, before %s", what, number,
                 function_name(cfun), current_pass->name);
}

static bool says(const char *reason, const char *words)
{
    return strstr(reason, words);
}

/* A reason must be one that leads to the level, and figures in it must lie on the right side. */
static bool fits(odds_size size)
{
    const char *limit = strstr(size.reason, "where hot code");
    if (limit && size.level != ODDS_SIZE_MAX) {
        double own = strtod(strpbrk(size.reason, "0123456789"), NULL),
               least = strtod(strpbrk(limit, "0123456789"), NULL);
        return size.level == ODDS_SIZE_NO ? own >= 0.99 * least : own <= 1.01 * least;
    }
    bool is_warm = says(size.reason, "may be hot") || says(size.reason, "nothing shows") ||
                   says(size.reason, "hot throughout");
    return !limit && is_warm == (size.level == ODDS_SIZE_NO);
}

static void expect_level(odds_scope scope, int index, optimize_size_level gccs, const char *what)
{
    odds_size size = odds->size(ours, scope, index);
    answers[size.level]++;
    expect((int)size.level == (int)gccs + is_skewed, what, index);
    expect(fits(size), size.reason, index);
}

static void check_edge(edge e, int source)
{
    int index = odds->index_of(ours, e);
    odds_edge found = odds->edge(ours, index);
    expect(found.source == source && odds->gcc_object(ours, ODDS_BLOCK, found.target) == e->dest,
           "an edge", index);
    expect(e->probability.initialized_p()
               ? found.probability.value * e->probability.max_probability == e->probability.m_val
               : found.probability.quality == ODDS_UNKNOWN,
           "a probability", index);
    expect_level(ODDS_EDGE, index, optimize_edge_for_size_p(e), "an edge's level");
}

static void check_block(basic_block block)
{
    int index = odds->index_of(ours, block);
    odds_block found = odds->block(ours, index);
    profile_count count = block->count.ipa_p() ? block->count.ipa() : block->count;
    expect(found.number == block->index, "a block", index);
    expect(count.initialized_p() ? found.count.value == (double)count.to_gcov_type()
                                 : found.count.quality == ODDS_UNKNOWN,
           "a count", index);
    expect_level(ODDS_BLOCK, index, optimize_bb_for_size_p(block), "a block's level");
    bool was_hot = crtl->maybe_hot_insn_p;
    rtl_profile_for_bb(block);
    optimize_size_level of_instruction = optimize_insn_for_size_p();
    crtl->maybe_hot_insn_p = was_hot;
    expect_level(ODDS_INSTRUCTION, index, of_instruction, "an instruction's level");
    for (unsigned i = 0; i < EDGE_COUNT(block->succs); i++)
        check_edge(EDGE_SUCC(block, i), index);
    odds_reason reason;
    if (current_pass->properties_destroyed & PROP_cfg && found.edges > 1 &&
        any_condjump_p(BB_END(block))) {
        last_branches++;
        explained_branches += odds->reason(ours, found.first_edge, 0, &reason);
    }
}

static void check_loop(class loop *loop)
{
    int index = odds->index_of(ours, loop);
    odds_loop found = odds->loop(ours, index);
    expect(found.number == loop->num, "a loop", index);
    expect(found.upper_bound.value == (double)get_max_loop_iterations_int(loop) + 1, "a bound",
           index);
    expect_level(ODDS_LOOP, index, optimize_loop_for_size_p(loop), "a loop's level");
    expect_level(ODDS_LOOP_NEST, index, optimize_loop_nest_for_size_p(loop), "a nest's level");
}

static void before_pass(void *, void *)
{
    if (!cfun || !(ours = odds->function(cfun)))
        return;
    expect_level(ODDS_FUNCTION, 0, optimize_function_for_size_p(cfun), "the function's level");
    if (odds->outline(ours).is_rtl)
        expect_level(ODDS_INSTRUCTION, ODDS_NONE, optimize_insn_for_size_p(), "the emitted level");
    basic_block block;
    FOR_ALL_BB_FN (block, cfun)
        check_block(block);
    if (current_loops && !loops_state_satisfies_p(LOOPS_NEED_FIXUP))
        for (class loop *loop : *current_loops->larray)
            if (loop && loop->num)
                check_loop(loop);
}

static void print_totals(void *, void *)
{
    fprintf(stderr, "same answers: %ld no, %ld balanced, %ld max; reasons for %ld of %ld jumps\n",
            answers[ODDS_SIZE_NO], answers[ODDS_SIZE_BALANCED], answers[ODDS_SIZE_MAX],
            explained_branches, last_branches);
}

static void start(const odds_api *interface)
{
    odds = interface;
}

/* With any argument it expects wrong levels, to show that it can fail. */
int plugin_init(plugin_name_args *plugin, plugin_gcc_version *)
{
    is_skewed = plugin->argc;
    register_callback(plugin->base_name, PLUGIN_PASS_EXECUTION, before_pass, NULL);
    register_callback(plugin->base_name, PLUGIN_FINISH, print_totals, NULL);
    return odds_connect(plugin->base_name, start);
}
