/* What GCC calls on loading the plugin. */
#include "plugin/callees.h"
#include "plugin/events.h"
#include "plugin/feedback.h"
#include "plugin/sizes.h"
#include "plugin/threshold.h"
#include "profile/version.h"

#include "plugin-version.h"

__attribute__((visibility("default"))) int plugin_is_GPL_compatible;

/* Not plugin_default_version_check: it also compares configure's arguments, which relocated
   installations rewrite in the headers but not in the compiler. */
static bool is_same_compiler(const plugin_gcc_version *running)
{
    return strcmp(running->basever, gcc_version.basever) == 0 &&
           strcmp(running->datestamp, gcc_version.datestamp) == 0 &&
           strcmp(running->devphase, gcc_version.devphase) == 0 &&
           strcmp(running->revision, gcc_version.revision) == 0;
}

/* Uses nothing of GCC's, since in another version any of its symbols may be missing. */
static void refuse(const plugin_name_args *plugin, const plugin_gcc_version *running)
{
    const char *driver = getenv("COLLECT_GCC");
    fprintf(stderr,
            "odds: %s was built for GCC %s (%s), but this is GCC %s (%s)\n"
            "odds: rebuild it in the odds source folder with: make GCC=%s BUILD=build-%s\n",
            plugin->full_name, gcc_version.basever, gcc_version.datestamp, running->basever,
            running->datestamp, driver ? driver : "path/to/gcc", running->basever);
    exit(FATAL_EXIT_CODE);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
__attribute__((visibility("default"))) int plugin_init(plugin_name_args *plugin,
                                                       plugin_gcc_version *running)
{
    if (!is_same_compiler(running))
        refuse(plugin, running);
    for (int i = 0; i < plugin->argc; i++)
        if (char *problem = odds::options_set(plugin->argv[i].key, plugin->argv[i].value))
            fatal_error(UNKNOWN_LOCATION, "odds: %s", problem);

    static plugin_info info = {ODDS_VERSION, "better branch prediction, and a profile that stays "
                                             "true; -fplugin-arg-odds-help lists its arguments"};
    register_callback(plugin->base_name, PLUGIN_INFO, NULL, &info);
    if (odds::options.help && !flag_compare_debug) {
        char *help = odds::options_help();
        fputs(help, stderr);
        free(help);
    }
    if (odds::options.disable)
        return 0;
    if (char *problem = odds::watch_prepare())
        fatal_error(UNKNOWN_LOCATION, "odds: %s", problem);
    odds::probe_silence(main_input_filename, dump_base_name);
    events_register(plugin->base_name);
    feedback_register(plugin->base_name);
    threshold_register(plugin->base_name);
    sizes_register(plugin->base_name);
    calls_register(plugin->base_name);
    return 0;
}
