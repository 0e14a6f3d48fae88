#include "plugin/sizes.h"

#include "plugin/clients.h"
#include "plugin/numbers.h"

/* On the declaration, so that functions with different marks are not merged. */
static const char mark_name[] = "odds size";

/* By function number plus one: those that `set_unlikely` and `keep_warm` were asked for. */
static odds::index_map made_unlikely, kept_warm;
static const char *our_name;

static optimize_size_level instruction_level(basic_block block)
{
    bool was_hot = crtl->maybe_hot_insn_p;
    if (block)
        rtl_profile_for_bb(block);
    /* Outside expansion and RTL the flag is left over from another function. */
    else if (!subject_is_rtl() && !currently_expanding_to_rtl)
        default_rtl_profile();
    optimize_size_level level = optimize_insn_for_size_p();
    crtl->maybe_hot_insn_p = was_hot;
    return level;
}

static optimize_size_level gcc_level(odds::size_scope scope, void *object)
{
    switch (scope) {
    case odds::SCOPE_BLOCK: return optimize_bb_for_size_p(static_cast<basic_block>(object));
    case odds::SCOPE_EDGE: return optimize_edge_for_size_p(static_cast<edge>(object));
    case odds::SCOPE_INSTRUCTION: return instruction_level(static_cast<basic_block>(object));
    case odds::SCOPE_LOOP: return optimize_loop_for_size_p(static_cast<loop_p>(object));
    case odds::SCOPE_NEST: return optimize_loop_nest_for_size_p(static_cast<loop_p>(object));
    default: return optimize_function_for_size_p(subject);
    }
}

static odds::size_level level(const odds::graph *graph, odds::size_scope scope, int index)
{
    subject_scope in_subject;
    optimize_size_level level = gcc_level(scope, gcc_object(graph, scope, index));
    return level == OPTIMIZE_SIZE_NO         ? odds::LEVEL_NO
           : level == OPTIMIZE_SIZE_BALANCED ? odds::LEVEL_BALANCED
                                             : odds::LEVEL_MAX;
}

static cgraph_node *node_of(const void *function)
{
    return function ? (cgraph_node *)function : subject_node();
}

static bool is_marked_cold(tree decl)
{
    return lookup_attribute("cold", DECL_ATTRIBUTES(decl));
}

static odds::standing standing(const void *function)
{
    const cgraph_node *node = node_of(function);
    tree mark = lookup_attribute(mark_name, DECL_ATTRIBUTES(node->decl));
    tree name = DECL_NAME(node->decl);
    return {name ? IDENTIFIER_POINTER(name) : "",
            DECL_SOURCE_LOCATION(node->decl),
            from_gcc(node->count),
            opt_for_fn(node->decl, optimize_size) != 0,
            is_marked_cold(node->decl),
            node->frequency == NODE_FREQUENCY_UNLIKELY_EXECUTED,
            node->frequency == NODE_FREQUENCY_EXECUTED_ONCE,
            node->frequency == NODE_FREQUENCY_HOT,
            !function && subject->after_inlining,
            !function && subject_is_rtl(),
            param_hot_bb_frequency_fraction,
            mark ? TREE_STRING_POINTER(TREE_VALUE(TREE_VALUE(mark))) : NULL};
}

static odds::training training()
{
    if (!profile_info)
        return {};
    return {profile_info->runs, profile_info->sum_max, get_hot_bb_threshold(),
            flag_auto_profile != 0};
}

static bool find_cold_call(int number, odds::call_link *site)
{
    gimple *first = subject_is_rtl() ? NULL : bb_seq(subject_block(number));
    for (gimple *call = first; call; call = call->next) {
        if (!is_gimple_call(call))
            continue;
        tree decl = gimple_call_fndecl(call), type = gimple_call_fntype(call);
        cgraph_node *callee = decl ? cgraph_node::get(decl) : NULL;
        callee = callee ? callee->ultimate_alias_target() : NULL;
        bool is_marked = (decl && is_marked_cold(decl)) ||
                         (type && lookup_attribute("cold", TYPE_ATTRIBUTES(type)));
        if ((is_marked && !is_marked_cold(subject->decl)) ||
            (callee && callee->analyzed && callee->decl != subject->decl &&
             callee->frequency == NODE_FREQUENCY_UNLIKELY_EXECUTED)) {
            *site = {callee, LOCATION_LOCUS(gimple_location(call)), subject, number};
            return true;
        }
    }
    return false;
}

static int find_caller(const void *function, odds::call_link *site)
{
    int callers = 0;
    for (cgraph_edge *call = node_of(function)->callers; call; call = call->next_caller) {
        if (call->caller == call->callee)
            continue;
        /* The list starts with the latest. */
        gcall *statement = call->call_stmt;
        basic_block block = statement ? gimple_bb(statement) : NULL;
        *site = {call->caller, statement ? LOCATION_LOCUS(gimple_location(statement)) : 0,
                 block ? DECL_STRUCT_FUNCTION(call->caller->decl) : NULL, block ? block->index : 0};
        callers++;
    }
    return callers;
}

#define SET_UNLESS_GIVEN(option, value) (given.x_##option ? 0 : wanted.x_##option = (value))

static void set_for_size(bool for_size)
{
    static gcc_options wanted, given;
    subject_scope in_subject;
    wanted = global_options;
    given = global_options_set;
    bool for_speed = !for_size && optimize >= 2;
    wanted.x_optimize_size = for_size;
    SET_UNLESS_GIVEN(flag_align_functions, for_speed);
    SET_UNLESS_GIVEN(flag_align_jumps, for_speed);
    SET_UNLESS_GIVEN(flag_align_labels, for_speed);
    SET_UNLESS_GIVEN(flag_align_loops, for_speed);
    SET_UNLESS_GIVEN(flag_optimize_strlen, for_speed);
    SET_UNLESS_GIVEN(flag_reorder_blocks_algorithm,
                     for_speed ? REORDER_BLOCKS_ALGORITHM_STC : REORDER_BLOCKS_ALGORITHM_SIMPLE);
    SET_UNLESS_GIVEN(flag_ira_region, for_size ? IRA_REGION_ONE : IRA_REGION_MIXED);
    if (for_size) {
        SET_UNLESS_GIVEN(flag_tree_slp_vectorize, false);
        SET_UNLESS_GIVEN(param_min_crossjump_insns, 1);
    }
    DECL_FUNCTION_SPECIFIC_OPTIMIZATION(subject->decl) = build_optimization_node(&wanted, &given);
    set_cfun(subject, true);
}

static void set_unlikely(bool unlikely)
{
    cgraph_node *node = node_of(NULL);
    node->frequency = unlikely ? NODE_FREQUENCY_UNLIKELY_EXECUTED : NODE_FREQUENCY_NORMAL;
    *odds::index_map_at(&made_unlikely, subject->funcdef_no + 1) = unlikely;
}

/* GCC would take each block that calls the function for never run. */
static void on_passes_end(void *, void *)
{
    if (cfun && odds::index_map_find(&made_unlikely, cfun->funcdef_no + 1) > 0)
        cgraph_node::get(cfun->decl)->frequency = NODE_FREQUENCY_NORMAL;
}

/* From GCC 14 on this pass looks for cold calls again, whatever the state of the profile. */
static void on_gate(void *gate, void *)
{
    if (cfun && strcmp(current_pass->name, "rebuild_frequencies") == 0 &&
        odds::index_map_find(&kept_warm, cfun->funcdef_no + 1) != odds::NONE)
        *static_cast<bool *>(gate) = false;
}

static void keep_warm()
{
    if (!kept_warm.used)
        register_callback(our_name, PLUGIN_OVERRIDE_GATE, on_gate, NULL);
    *odds::index_map_at(&kept_warm, subject->funcdef_no + 1) = true;
}

static void mark(const char *text)
{
    tree argument = build_tree_list(NULL_TREE, build_string(strlen(text) + 1, text));
    DECL_ATTRIBUTES(subject->decl) =
        tree_cons(get_identifier(mark_name), argument, DECL_ATTRIBUTES(subject->decl));
}

static void note(uint64_t warned, bool is_error, uint64_t where, const char *text)
{
    location_t anchor = expansion_point_location(warned);
    if ((!in_system_header_at(anchor) || warn_system_headers) && (is_error || !inhibit_warnings))
        inform(where ? expansion_point_location(where) : anchor, "%s", text);
}

const struct odds::host_sizes gcc_sizes = {level,          standing,    training,
                                           find_cold_call, find_caller, set_for_size,
                                           set_unlikely,   keep_warm,   set_hot_bb_threshold,
                                           mark,           note};

void sizes_register(const char *plugin_name)
{
    our_name = plugin_name;
    register_callback(plugin_name, PLUGIN_ALL_PASSES_END, on_passes_end, NULL);
}
