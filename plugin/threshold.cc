#include "plugin/threshold.h"

#include "plugin/events.h"

/* Null once passes are watched, which most compilations never need. */
static const char *plugin;

/* The program's own, or 0 runs while nothing is lowered. */
static gcov_type usual_threshold;
static unsigned usual_runs;

static void lower(bool lowered)
{
    set_hot_bb_threshold(lowered ? 1 : usual_threshold);
    profile_info->runs = lowered ? 1 : usual_runs;
}

static void on_execution(void *gcc_data, void *)
{
    unsigned asked_for = (global_options_set.x_flag_tracer ? odds::HABIT_TRACES : 0) |
                         (global_options_set.x_flag_unroll_loops ? odds::HABIT_UNROLLS : 0);
    if (usual_runs)
        lower(
            odds::watch_lowers_threshold(number_of(static_cast<opt_pass *>(gcc_data)), asked_for));
}

static void on_function_start(void *, void *)
{
    if (!profile_info || !subject_choose(cfun) || !flag_profile_partial_training ||
        !odds::watch_has_unreached_loop(subject->funcdef_no))
        return;
    if (plugin)
        register_callback(plugin, PLUGIN_PASS_EXECUTION, on_execution, NULL);
    plugin = NULL;
    usual_threshold = get_hot_bb_threshold();
    usual_runs = MAX(profile_info->runs, 1U);
    lower(true);
}

static void on_function_end(void *, void *)
{
    if (usual_runs)
        lower(false);
    usual_runs = 0;
}

void threshold_register(const char *plugin_name)
{
    plugin = plugin_name;
    register_callback(plugin_name, PLUGIN_ALL_PASSES_START, on_function_start, NULL);
    register_callback(plugin_name, PLUGIN_ALL_PASSES_END, on_function_end, NULL);
}
