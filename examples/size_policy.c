/* With a profile: compiles for speed only what comes near the program's hottest code, and each
   function that has none of that as -Os would. */
#include <odds.h>

int plugin_is_GPL_compatible;

/* Hot code runs at least once for every so many runs of the hottest block. */
static double hot_fraction = 200;

static void decide(const struct odds_api *odds, const struct odds_event *event, void *data)
{
    struct odds_training training = odds->training();
    struct odds_outline function = odds->outline(event->function);
    /* Without a measured count, as where training was partial, there is nothing to go by. */
    if (function.entry_count.source < ODDS_FROM_FEEDBACK)
        return;
    double hot_count = training.largest_count / hot_fraction, hottest = 0;
    for (int b = 0; b < function.blocks; b++)
        if (odds->block(event->function, b).count.value > hottest)
            hottest = odds->block(event->function, b).count.value;
    const char *obstacle = odds->set_hot_count(hot_count);
    if (!obstacle && hottest < hot_count && event->moment == ODDS_ESTIMATED)
        obstacle = odds->set_size(event->function, ODDS_FUNCTION, 0, ODDS_SIZE_MAX);
    if (obstacle)
        fprintf(stderr, "size_policy: %s: %s\n", function.name, obstacle);
    (void)data;
}

static void start(const struct odds_api *odds)
{
    odds->listen(ODDS_ESTIMATED, decide, NULL);
    /* Under LTO, the link has a hot count of its own. */
    odds->listen(ODDS_INLINED, decide, NULL);
}

int plugin_init(const struct odds_plugin *plugin)
{
    for (int i = 0; i < plugin->arguments; i++) {
        const struct odds_argument *argument = &plugin->argument[i];
        char *end = NULL;
        if (strcmp(argument->key, "fraction") == 0 && argument->value)
            hot_fraction = strtod(argument->value, &end);
        if (!end || *end || !(hot_fraction >= 1)) {
            fprintf(stderr, "size_policy: the only argument is fraction=N, with N from 1 up\n");
            return 1;
        }
    }
    return odds_connect(plugin->name, start);
}
