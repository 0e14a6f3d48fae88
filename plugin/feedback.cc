/* GCC is set up as for -fprofile-use, with no file to read. Our counts go in just before its
   `profile` pass, which then does with them all that it does with its own. */
#include "plugin/feedback.h"

#include "plugin/histograms.h"

using odds::array_grow;

/* At the link: guesses at indirect calls, which wait until it is known what is hot. */
struct promotion {
    cgraph_edge *call;
    cgraph_node *target;
    profile_probability share;
};
static ARRAY(promotion) promotions;

static cgraph_node *subject_node()
{
    return cgraph_node::get(subject->decl);
}

/* Those that have had their turn. At the link, the others may still have an older profile's counts.
 */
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

static void plan_promotion(gimple *statement, const odds::histogram &targets)
{
    cgraph_edge *call = subject_node()->get_edge(statement);
    cgraph_node *target = targets.bins[0].symbol ? function_named(targets.bins[0].symbol) : NULL;
    /* GCC's own conditions. */
    if (call && call->indirect_unknown_callee && !call->speculative && target &&
        target->definition && 2 * targets.bins[0].count >= targets.total &&
        (target->get_availability() > AVAIL_INTERPOSABLE || !target->can_be_discarded_p()) &&
        type_num_arguments(TREE_TYPE(target->decl)) == (int)gimple_call_num_args(statement))
        *ARRAY_ADD(promotions) = {
            call, target,
            profile_probability::probability_in_gcov_type(targets.bins[0].count, targets.total)};
}

static void give_histograms(const odds::histograms *listed)
{
    if (in_lto_p)
        visit_targets(listed, plan_promotion);
    else
        write_histograms(listed);
}

/* Through GCC's own handler, which knows this version's list and spares what the user has set. */
static void enable_feedback(gcc_options *options, gcc_options *chosen)
{
    cl_option_handlers handlers;
    set_default_handlers(&handlers, NULL);
    handle_generated_option(options, chosen, OPT_fprofile_use, NULL, 1, CL_COMMON, 0,
                            UNKNOWN_LOCATION, &handlers, true, global_dc);
    if (!chosen->x_flag_cunroll_grow_size)
        options->x_flag_cunroll_grow_size |=
            options->x_flag_unroll_loops || options->x_flag_peel_loops;
}

/* Only a function with counts gets the optimisations that need them. On guesses, they would only
   make it larger. */
static void set_options(tree function, bool is_measured)
{
    static odds::index_map place_of_old;
    static ARRAY(tree) made;
    tree &node = DECL_FUNCTION_SPECIFIC_OPTIMIZATION(function);
    tree old = node ? node : optimization_default_node;
    int *place = odds::index_map_at(&place_of_old, (uintptr_t)old + is_measured);
    if (*place == odds::NONE) {
        gcc_options options = global_options, chosen = global_options_set;
        cl_optimization_restore(&options, &chosen, TREE_OPTIMIZATION(old));
        /* These need summaries, which it is too late for at the link. */
        int propagates = options.x_flag_ipa_cp, propagates_bits = options.x_flag_ipa_bit_cp;
        if (is_measured)
            enable_feedback(&options, &chosen);
        options.x_flag_ipa_cp = propagates;
        options.x_flag_ipa_bit_cp = propagates_bits;
        options.x_flag_branch_probabilities = options.x_flag_profile_partial_training = true;
        *place = made.count;
        *ARRAY_ADD(made) = build_optimization_node(&options, &chosen);
    }
    node = made.items[*place];
}

/* The parts of a guessed indirect call keep their proportions. */
static void recount_speculation(cgraph_edge *indirect)
{
    profile_count whole = indirect->count, now = gimple_bb(indirect->call_stmt)->count;
    cgraph_edge *first = indirect->first_speculative_call_target();
    for (cgraph_edge *part = first; part; part = part->next_speculative_call_target())
        whole += part->count;
    indirect->count = now;
    for (cgraph_edge *part = first; part; part = part->next_speculative_call_target()) {
        part->count = now.apply_probability(whole.nonzero_p() ? part->count.probability_in(whole)
                                                              : profile_probability::even());
        indirect->count -= part->count;
    }
}

static void adopt(bool is_measured, int first_run)
{
    cgraph_node *node = subject_node();
    profile_status_for_fn(subject) = is_measured ? PROFILE_READ : PROFILE_GUESSED;
    node->count = ENTRY_BLOCK_PTR_FOR_FN(subject)->count;
    node->tp_first_run = first_run;
    if (is_measured)
        set_options(subject->decl, true);
    else if (node->frequency == NODE_FREQUENCY_UNLIKELY_EXECUTED)
        node->frequency = NODE_FREQUENCY_NORMAL;
    for (cgraph_edge *call = node->indirect_calls; call; call = call->next_callee)
        if (call->speculative)
            recount_speculation(call);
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
    .write_histograms = give_histograms,
    .adopt = adopt,
    .keep_rolled = keep_rolled,
};

static void give_summary()
{
    /* LTO refuses more runs than this. */
    const double most_runs = INT_MAX / REG_BR_PROB_BASE;
    const odds::program_summary *summary = odds::portable_summary();
    profile_info = XCNEW(gcov_summary);
    profile_info->runs = (unsigned)MIN(summary->runs, most_runs);
    profile_info->sum_max = (gcov_type)summary->largest;
#if BUILDING_GCC_MAJOR >= 16
    profile_info->cutoff = 1;
#endif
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

static void promote(const promotion &planned)
{
    cgraph_node *target = planned.target, *caller = planned.call->caller;
    if (!planned.call->maybe_hot_p() || !opt_for_fn(caller->decl, flag_ipa_profile))
        return;
    if (symtab_node *alias = target->can_be_discarded_p() ? NULL : target->noninterposable_alias())
        target = dyn_cast<cgraph_node *>(alias);
    planned.call->make_speculative(target,
                                   planned.call->count.apply_probability(planned.share.adjusted()));
    ipa_update_overall_fn_summary(caller);
}

/* Only the bodies of functions that run, or used to, are loaded. */
static void apply_at_link()
{
    auto_vec<cgraph_node *> changed;
    if (!profile_info)
        give_summary();
    for_callers_first([&](cgraph_node *node) {
        set_options(node->decl, false);
        if (!node->count.ipa().nonzero_p() && !measured_calls(node) &&
            !odds::portable_has_run(symbol_of(node->decl)))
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
    for (int i = 0; i < promotions.count; i++)
        promote(promotions.items[i]);
}

/* After GCC has guessed at indirect calls by an older profile, and before anything is merged,
   cloned or inlined. */
static void on_link_gate(void *, void *)
{
    if (current_pass->type == IPA_PASS && strcmp(current_pass->name, "icf") == 0)
        apply_at_link();
}

/* What matters before there are counts, or to the unit as a whole. */
static void set_unit_options()
{
    gcc_options options = global_options, chosen = global_options_set;
    enable_feedback(&options, &chosen);
    flag_inline_functions = options.x_flag_inline_functions;
    flag_ipa_cp = options.x_flag_ipa_cp;
    flag_ipa_bit_cp = options.x_flag_ipa_bit_cp;
    flag_profile_values = options.x_flag_profile_values;
    flag_branch_probabilities = flag_profile_partial_training = true;
}

/* A precompiled header brings the default options of the compilation that made it. */
static void on_unit_parsed(void *, void *)
{
    if (TREE_OPTIMIZATION(optimization_default_node)->x_flag_branch_probabilities)
        return;
    set_unit_options();
    optimization_default_node = optimization_current_node =
        build_optimization_node(&global_options, &global_options_set);
}

void feedback_register(const char *plugin_name)
{
    /* `in_lto_p` is not set yet. */
    bool links = strcmp(lang_hooks.name, "GNU GIMPLE") == 0;
    bool has_own =
        flag_branch_probabilities || flag_auto_profile || profile_arc_flag || flag_test_coverage;
    bool predicts = links || (optimize && flag_guess_branch_prob);
    if (!odds::options.profile || odds::options.observe || has_own || !predicts)
        return;
    if (char *problem = odds::portable_start())
        fatal_error(UNKNOWN_LOCATION, "odds: %s", problem);
    if (links) {
        if (!flag_ltrans)
            register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, on_link_gate, NULL);
        return;
    }
    set_unit_options();
    /* No .gcda file can lie in there. */
    profile_data_prefix = "/dev/null";
    warn_missing_profile = false;
    flag_profile_correction = true;
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, on_unit_parsed, NULL);
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, on_execution, NULL);
}
