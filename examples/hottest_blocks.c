/* Prints the hottest block of each function, as it stands after inlining. */
#include <odds.h>

int plugin_is_GPL_compatible;

static void print_hottest(const struct odds_api *odds, const struct odds_event *event, void *data)
{
    struct odds_outline function = odds->outline(event->function);
    struct odds_block hottest = odds->block(event->function, ODDS_EXIT + 1);
    for (int b = ODDS_EXIT + 2; b < function.blocks; b++)
        if (odds->block(event->function, b).frequency.value > hottest.frequency.value)
            hottest = odds->block(event->function, b);
    fprintf(stderr, "%s:%d: %s: %.1f times for each call", hottest.position.file,
            hottest.position.line, function.name, hottest.frequency.value);
    if (hottest.count.source >= ODDS_FROM_FEEDBACK)
        fprintf(stderr, ", %.0f in training", hottest.count.value);
    fprintf(stderr, "\n");
    (void)data;
}

static void start(const struct odds_api *odds)
{
    odds->listen(ODDS_INLINED, print_hottest, NULL);
}

int plugin_init(const struct odds_plugin *plugin)
{
    return odds_connect(plugin->name, start);
}
