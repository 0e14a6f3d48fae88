/* GCC is set up as for -fprofile-use, with no file to read. Our counts go in just before its
   `profile` pass, which then does with them all that it does with its own. */
#include "plugin/feedback.h"

#include "plugin/feedback_options.h"
#include "plugin/histograms.h"
#include "plugin/indirect_calls.h"

using odds::array_grow;

/* Those that have had their turn. At the link, the others may have an older profile's counts. */
static odds::index_map visited;

static double measured_calls(cgraph_node *node)
{
    double calls = 0;
    for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        if (odds::index_map_find(&visited, (uintptr_t)call->caller) != odds::NONE &&
            call->count.ipa().nonzero_p())
            calls += (double)call->count.ipa().to_gcov_type();
    return calls;
}

static odds::provenance provenance()
{
    tree declaration = subject->decl;
    const_tree unit = in_lto_p ? get_ultimate_context(declaration) : NULL_TREE;
    const char *path = !in_lto_p                 ? main_input_filename
                       : unit && DECL_NAME(unit) ? IDENTIFIER_POINTER(DECL_NAME(unit))
                                                 : DECL_SOURCE_FILE(declaration);
    return {path ? path : "", DECL_COMDAT(declaration) || DECL_EXTERNAL(declaration),
            TREE_PUBLIC(declaration) || subject_node()->unique_name, subject_node()->tp_first_run,
            measured_calls(subject_node())};
}

static bool add_name(cgraph_node *node, void *names)
{
    if (node->profile_id)
        *ARRAY_ADD(static_cast<odds::target_names *>(names)->all) = {(int)node->profile_id,
                                                                     symbol_of(node->decl)};
    return false;
}

static void list_names(odds::target_names *names)
{
    subject_node()->call_for_symbol_thunks_and_aliases(add_name, names, true);
}

static bool defines(const char *symbol)
{
    cgraph_node *node = function_named(symbol);
    return node && node->definition;
}

static bool trains_partially()
{
    return opt_for_fn(subject->decl, flag_profile_partial_training);
}

static void adopt(bool is_measured, int first_run)
{
    cgraph_node *node = subject_node();
    profile_status_for_fn(subject) = is_measured ? PROFILE_READ : PROFILE_GUESSED;
    node->count = ENTRY_BLOCK_PTR_FOR_FN(subject)->count;
    node->tp_first_run = first_run;
    if (!is_measured && node->frequency == NODE_FREQUENCY_UNLIKELY_EXECUTED)
        node->frequency = NODE_FREQUENCY_NORMAL;
    recount_guessed_calls(node);
}

static void optimize_by_counts()
{
    feedback_options_set(subject->decl, true);
}

static void keep_rolled(int number)
{
    class loop *loop = get_loop(subject, number);
    loop->dont_vectorize |= !loop->force_vectorize;
    loop->unroll = loop->unroll ? loop->unroll : 1;
}

const struct odds::host_feedback gcc_feedback = {
    .provenance = provenance,
    .list_names = list_names,
    .defines = defines,
    .trains_partially = trains_partially,
    .list_histograms = list_histograms,
    .capture_histograms = capture_histograms,
    .fill_histograms = fill_histograms,
    .write_histograms = write_histograms,
    .list_indirect_calls = list_indirect_calls,
    .is_hot_call = is_hot_call,
    .promote = promote,
    .adopt = adopt,
    .optimize_by_counts = optimize_by_counts,
    .keep_rolled = keep_rolled,
};

static void give_summary()
{
    /* LTO refuses more runs than this. */
    const double most_runs = INT_MAX / REG_BR_PROB_BASE;
    const odds::program_summary *summary = odds::portable_summary();
    profile_info =
        new_program_summary((unsigned)MIN(summary->runs, most_runs), (gcov_type)summary->largest);
}

template <typename Visitor> static void for_callers_first(Visitor visit)
{
    cgraph_node **order = XCNEWVEC(cgraph_node *, symtab->cgraph_count);
    for (int i = 0, count = ipa_reverse_postorder(order); i < count; i++)
        if (order[i]->has_gimple_body_p() && !order[i]->clone_of) {
            visit(order[i]);
            *odds::index_map_at(&visited, (uintptr_t)order[i]) = i;
        }
    free(order);
}

static void on_execution(void *gcc_data, void *)
{
    const opt_pass *pass = static_cast<opt_pass *>(gcc_data);
    if (pass->type != SIMPLE_IPA_PASS || strcmp(pass->name, "profile") != 0)
        return;
    give_summary();
    for_callers_first([](cgraph_node *node) {
        if (subject_choose(DECL_STRUCT_FUNCTION(node->decl)))
            odds::watch_take_profile(subject->funcdef_no);
    });
}

static void apply_at_link()
{
    auto_vec<cgraph_node *> changed;
    if (!profile_info)
        give_summary();
    for_callers_first([&](cgraph_node *node) {
        feedback_options_set(node->decl, false);
        if (!odds::portable_concerns(symbol_of(node->decl), node->count.ipa().nonzero_p(),
                                     measured_calls(node)))
            return;
        node->get_untransformed_body();
        if (subject_choose(DECL_STRUCT_FUNCTION(node->decl)) &&
            odds::watch_take_profile_at_link(subject->funcdef_no))
            changed.safe_push(node);
    });
    if (changed.length()) {
        give_summary();
        /* Has it worked out anew. */
        set_hot_bb_threshold(-1);
    }
    for (cgraph_node *node : changed) {
        subject_choose(DECL_STRUCT_FUNCTION(node->decl));
        subject_scope scope;
        /* Without counts, it would stay what the older ones made it. */
        node->frequency = NODE_FREQUENCY_NORMAL;
        compute_function_frequency();
        if (ipa_fn_summaries && ipa_fn_summaries->get(node))
            ipa_update_overall_fn_summary(node);
    }
    odds::promotions_make();
}

/* After GCC has guessed at indirect calls by an older profile, and before anything is merged,
   cloned or inlined. */
static void on_link_gate(void *, void *)
{
    if (current_pass->type == IPA_PASS && strcmp(current_pass->name, "icf") == 0)
        apply_at_link();
}

void feedback_register(const char *plugin_name)
{
    /* `in_lto_p` is not set yet. */
    bool links = strcmp(lang_hooks.name, "GNU GIMPLE") == 0;
    bool has_own =
        flag_branch_probabilities || flag_auto_profile || profile_arc_flag || flag_test_coverage;
    if (!odds::portable_is_wanted(has_own, links || (optimize && flag_guess_branch_prob)))
        return;
    if (char *problem = odds::portable_start())
        fatal_error(UNKNOWN_LOCATION, "odds: %s", problem);
    if (links) {
        if (!flag_ltrans)
            register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, on_link_gate, NULL);
        return;
    }
    feedback_options_register(plugin_name);
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, on_execution, NULL);
}
