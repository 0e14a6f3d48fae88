/* Plants the faults that the long runs are there to find. Its one argument says which; see `kinds`.
 */
#include "testsuite/plugins/test_plugin.h"

static void invert_first_branch()
{
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        if (EDGE_COUNT(block->succs) == 2 &&
            EDGE_SUCC(block, 0)->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE)) {
            for (edge e : *block->succs)
                e->flags ^= EDGE_TRUE_VALUE | EDGE_FALSE_VALUE;
            return;
        }
}

static void read_past_end()
{
    char *volatile text = xstrdup("seven..");
    /* Through the C library, which the checkers watch even in code not compiled for them. */
    volatile size_t length = 9;
    void *volatile found = memchr(text, 'x', length);
    (void)found;
    free(text);
}

static void waste_time_and_memory()
{
    enum { SIZE = 1 << 20 };
    static void *volatile kept;
    kept = memset(xmalloc(SIZE), 1, SIZE);
    for (volatile int step = 0; kept && step < SIZE; step = step + 1)
        continue;
}

static const struct kind {
    const char *name;
    void (*inflict)();
} kinds[] = {
    {"none", [] {}},
    {"wrong", invert_first_branch},
    {"debug", [] { debug_info_level ? invert_first_branch() : (void)0; }},
    {"overrun", read_past_end},
    {"waste", waste_time_and_memory},
};

static void on_execution(void *pass, void *chosen)
{
    if (strcmp(static_cast<opt_pass *>(pass)->name, "optimized") == 0)
        static_cast<const kind *>(chosen)->inflict();
}

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *)
{
    for (const kind &candidate : kinds)
        if (plugin->argc == 1 && strcmp(candidate.name, plugin->argv[0].key) == 0) {
            register_callback(plugin->base_name, PLUGIN_PASS_EXECUTION, on_execution,
                              const_cast<kind *>(&candidate));
            return 0;
        }
    return 1;
}
