/* Asks for random changes all through the pipeline, seeded by its one argument. A change that is
   accepted must show and keep the counts in balance, and one that is refused must leave every
   number as it was. */
#include "passes/odds.h"

int plugin_is_GPL_compatible;

static uint64_t state;
static long accepted, refused;

static int below(int limit)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return limit ? (int)((state >> 33) % limit) : 0;
}

static double digest(const struct odds_api *odds, struct odds_function *function)
{
    double sum = 0;
    for (int e = 0, edges = odds->outline(function).edges; e < edges; e++) {
        struct odds_edge edge = odds->edge(function, e);
        sum += (e + 1) * (edge.probability.value + edge.count.value + edge.count.quality);
    }
    return sum;
}

/* The first block whose count is not that of its incoming edges, or ODDS_NONE. */
static int unbalanced(const struct odds_api *odds, struct odds_function *function)
{
    struct odds_outline outline = odds->outline(function);
    double *inflow = calloc(outline.blocks, sizeof *inflow);
    int found = ODDS_NONE;
    for (int e = 0; e < outline.edges; e++)
        inflow[odds->edge(function, e).target] += odds->edge(function, e).count.value;
    for (int b = outline.blocks - 1; b > ODDS_EXIT; b--) {
        double count = odds->block(function, b).count.value;
        if (inflow[b] > 1.02 * count + 100 || count > 1.02 * inflow[b] + 100)
            found = b;
        /* Counts saturate. */
        if (count > 0x1p55) {
            found = ODDS_NONE;
            break;
        }
    }
    free(inflow);
    return found;
}

static void meddle(const struct odds_api *odds, const struct odds_event *event, void *data)
{
    if (event->moment == ODDS_AFTER_PASS && below(12))
        return;
    struct odds_function *function = event->function;
    struct odds_outline outline = odds->outline(function);
    int scope = below(ODDS_LOOP_NEST + 3), level = below(ODDS_SIZE_MAX + 1);
    int is_update = scope > ODDS_LOOP_NEST;
    int index = below(is_update || scope == ODDS_EDGE ? outline.edges
                      : scope >= ODDS_LOOP            ? outline.loops
                                                      : outline.blocks);
    double before = digest(odds, function), wanted = below(9) / 8.0;
    int was_balanced = unbalanced(odds, function) == ODDS_NONE;
    const char *obstacle = is_update ? odds->set_probability(function, index, wanted)
                                     : odds->set_size(function, scope, index, level);
    double gap = is_update ? odds->edge(function, index).probability.value - wanted : 0;
    int shows = is_update ? gap > -1e-6 && gap < 1e-6
                          : (int)odds->size(function, scope, index).level == level ||
                                (scope == ODDS_FUNCTION && event->moment != ODDS_INLINED);
    shows &= !was_balanced || unbalanced(odds, function) == ODDS_NONE;
    ++*(obstacle ? &refused : &accepted);
    if (obstacle ? digest(odds, function) != before : !shows) {
        fprintf(stderr, "meddle: %s after %s: part %d of scope %d: %s\n", outline.name,
                event->pass ? event->pass : "the estimate", index, scope,
                obstacle ? obstacle : "the change does not show, or counts did not follow");
        exit(EXIT_FAILURE);
    }
    (void)data;
}

__attribute__((destructor)) static void print_totals(void)
{
    fprintf(stderr, "meddle: %ld accepted, %ld refused\n", accepted, refused);
}

static void start(const struct odds_api *odds)
{
    for (int moment = ODDS_ESTIMATED; moment <= ODDS_AFTER_PASS; moment++)
        odds->listen(moment, meddle, NULL);
}

int plugin_init(const struct odds_plugin *plugin)
{
    state = plugin->arguments ? strtoull(plugin->argument[0].value, NULL, 10) : 0;
    return odds_connect(plugin->name, start);
}
