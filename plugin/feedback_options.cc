#include "plugin/feedback_options.h"

using odds::array_grow;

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

void feedback_options_set(tree function, bool optimizes)
{
    static odds::index_map place_of_old;
    /* The collector does not know of these, but all calls come before its next run. */
    static ARRAY(tree) made;
    tree &node = DECL_FUNCTION_SPECIFIC_OPTIMIZATION(function);
    tree old = node ? node : optimization_default_node;
    int *place = odds::index_map_at(&place_of_old, (uintptr_t)old + optimizes);
    if (*place == odds::NONE) {
        gcc_options options = global_options, chosen = global_options_set;
        cl_optimization_restore(&options, &chosen, TREE_OPTIMIZATION(old));
        /* These need summaries, which it is too late for at the link. */
        int propagates = options.x_flag_ipa_cp, propagates_bits = options.x_flag_ipa_bit_cp;
        if (optimizes)
            enable_feedback(&options, &chosen);
        options.x_flag_ipa_cp = propagates;
        options.x_flag_ipa_bit_cp = propagates_bits;
        options.x_flag_branch_probabilities = options.x_flag_profile_partial_training = true;
        *place = made.count;
        *ARRAY_ADD(made) = build_optimization_node(&options, &chosen);
    }
    node = made.items[*place];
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

void feedback_options_register(const char *plugin_name)
{
    set_unit_options();
    /* No .gcda file can lie in there. */
    profile_data_prefix = "/dev/null";
    warn_missing_profile = false;
    flag_profile_correction = true;
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, on_unit_parsed, NULL);
}
