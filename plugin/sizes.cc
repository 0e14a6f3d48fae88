#include "plugin/sizes.h"

#include "plugin/graph.h"
#include "plugin/numbers.h"

#include "coverage.h"
#include "gcov-io.h"
#include "profile.h"

static optimize_size_level instruction_level(basic_block block)
{
    bool was_hot = crtl->maybe_hot_insn_p;
    if (block)
        rtl_profile_for_bb(block);
    optimize_size_level level = optimize_insn_for_size_p();
    crtl->maybe_hot_insn_p = was_hot;
    return level;
}

static optimize_size_level gcc_level(const odds::graph *graph, odds::size_scope scope, int index)
{
    auto block = [=] { return subject_block(graph->blocks.items[index].number); };
    auto loop = [=] { return get_loop(subject, graph->loops.items[index].number); };
    switch (scope) {
    case odds::SCOPE_BLOCK: return optimize_bb_for_size_p(block());
    case odds::SCOPE_EDGE: return optimize_edge_for_size_p(gcc_edge(graph, index));
    case odds::SCOPE_INSTRUCTION: return instruction_level(index == odds::NONE ? NULL : block());
    case odds::SCOPE_LOOP: return optimize_loop_for_size_p(loop());
    case odds::SCOPE_NEST: return optimize_loop_nest_for_size_p(loop());
    default: return optimize_function_for_size_p(subject);
    }
}

static odds::size_level level(const odds::graph *graph, odds::size_scope scope, int index)
{
    subject_scope in_subject;
    optimize_size_level level = gcc_level(graph, scope, index);
    return level == OPTIMIZE_SIZE_NO         ? odds::LEVEL_NO
           : level == OPTIMIZE_SIZE_BALANCED ? odds::LEVEL_BALANCED
                                             : odds::LEVEL_MAX;
}

static odds::standing standing()
{
    const cgraph_node *node = cgraph_node::get(subject->decl);
    return {from_gcc(node->count),
            opt_for_fn(subject->decl, optimize_size) != 0,
            lookup_attribute("cold", DECL_ATTRIBUTES(subject->decl)) != NULL,
            node->frequency == NODE_FREQUENCY_UNLIKELY_EXECUTED,
            node->frequency == NODE_FREQUENCY_EXECUTED_ONCE,
            param_hot_bb_frequency_fraction,
            profile_info ? get_hot_bb_threshold() : 0};
}

const struct odds::host_sizes gcc_sizes = {level, standing};

void sizes_register(const char *)
{
}
