/* A client of odds.h that does what its arguments say, in their order:

     at=WHEN       what follows happens at `estimated`, `inlined` or after the pass of that name
     near=CALLEE   and concerns the block that calls this, the edge into it, or its loop
     show          prints all that can be asked about those
     probability=P, hot=COUNT, function=LEVEL, block=, edge=, instruction=, loop=, nest=
     events        prints each event
     first=P, ds=P adds a predictor for the arms that call `favoured` */
#include "passes/odds.h"

int plugin_is_GPL_compatible;

static const char *const qualities[] = {"unknown", "local",    "guessed",
                                        "sampled", "adjusted", "precise"};
static const char *const sources[] = {"nowhere",  "guess",   "hint",     "proof",
                                      "feedback", "samples", "portable", "client"};
static const char *const levels[] = {"no", "balanced", "max", NULL};
static const char *const scopes[] = {"function", "block", "edge", "instruction",
                                     "loop",     "nest",  NULL};
static const char *const moments[] = {"estimated", "inlined", "after", "broken", "repaired"};

static struct odds_plugin given;
static struct odds_function *kept;

static int place_in(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return ODDS_NONE;
}

static void print_number(const char *name, struct odds_number number)
{
    fprintf(stderr, "%s %.4g %s %s\n", name, number.value, qualities[number.quality],
            sources[number.source]);
}

/* Fills in an index for each scope. */
static int find_parts(const struct odds_api *odds, struct odds_function *function,
                      const char *callee, int *parts)
{
    struct odds_outline outline = odds->outline(function);
    struct odds_call call;
    for (int e = 0; e < outline.edges; e++) {
        int block = odds->edge(function, e).target;
        for (int n = 0; odds->call(function, block, n, &call); n++)
            if (call.symbol && strcmp(call.symbol, callee) == 0) {
                parts[ODDS_BLOCK] = parts[ODDS_INSTRUCTION] = block;
                parts[ODDS_EDGE] = e;
                parts[ODDS_LOOP] = parts[ODDS_LOOP_NEST] = odds->block(function, block).loop;
                while (odds->loop(function, parts[ODDS_LOOP_NEST]).parent != ODDS_NONE)
                    parts[ODDS_LOOP_NEST] = odds->loop(function, parts[ODDS_LOOP_NEST]).parent;
                return 1;
            }
    }
    return 0;
}

static void show_accesses(const char *name, struct odds_accesses accesses)
{
    fprintf(stderr, "%s:%s", name, accesses.everything ? " everything" : "");
    for (int i = 0; i < accesses.count; i++)
        fprintf(stderr, " %d+%ld/%ld", accesses.list[i].parameter, (long)accesses.list[i].offset,
                (long)accesses.list[i].size);
    fprintf(stderr, "\n");
}

static void show_effects(const struct odds_api *odds, const char *callee)
{
    struct odds_effects effects;
    if (!odds->effects(callee, &effects))
        return;
    show_accesses("loads", effects.loads);
    show_accesses("stores", effects.stores);
    for (int i = 0; i < effects.parameters; i++)
        fprintf(stderr, "parameter %d%s%s\n", i, effects.uses[i] ? "" : " unused",
                effects.uses[i] & ODDS_CLOBBERED_DIRECTLY ? " clobbered" : "");
}

static void show(const struct odds_api *odds, struct odds_function *function, const int *parts)
{
    struct odds_loop loop = odds->loop(function, parts[ODDS_LOOP]);
    struct odds_reason reason;
    struct odds_histogram histogram;
    fprintf(stderr, "in %s, %s\n", odds->outline(function).name,
            odds->outline(function).is_rtl ? "rtl" : "gimple");
    print_number("entries", odds->outline(function).entry_count);
    print_number("calls", odds->usage(odds->outline(function).symbol).calls);
    print_number("probability", odds->edge(function, parts[ODDS_EDGE]).probability);
    for (int n = 0; odds->reason(function, parts[ODDS_EDGE], n, &reason); n++)
        fprintf(stderr, "reason %s %.4g %s\n", reason.name, reason.probability,
                reason.heeded ? "heeded" : "overruled");
    print_number("frequency", odds->block(function, parts[ODDS_BLOCK]).frequency);
    print_number("count", odds->block(function, parts[ODDS_BLOCK]).count);
    print_number("bound", loop.upper_bound);
    print_number("likely", loop.likely_bound);
    print_number("trips", loop.expected_trips);
    fprintf(stderr, "finite %d unroll %d vectorize %d independent %d\n", loop.is_finite,
            loop.unroll, loop.vectorize, loop.independent_trips > 0);
    for (int scope = 0; scopes[scope]; scope++) {
        struct odds_size size = odds->size(function, scope, parts[scope]);
        fprintf(stderr, "%s is %s: %s\n", scopes[scope], levels[size.level], size.reason);
    }
    for (int n = 0; odds->histogram(function, n, &histogram); n++)
        fprintf(
            stderr, "histogram %d: %ld %s x%ld of %.0f %s\n", histogram.kind,
            (long)histogram.bin[0].value, histogram.bin[0].symbol ? histogram.bin[0].symbol : "-",
            (long)histogram.bin[0].count, histogram.total.value, sources[histogram.total.source]);
}

static void act(const struct odds_api *odds, struct odds_function *function,
                struct odds_argument argument, const int *parts)
{
    int scope = place_in(scopes, argument.key);
    const char *obstacle;
    if (scope != ODDS_NONE)
        obstacle = odds->set_size(function, scope, parts[scope], place_in(levels, argument.value));
    else if (strcmp(argument.key, "probability") == 0)
        obstacle = odds->set_probability(function, parts[ODDS_EDGE], strtod(argument.value, NULL));
    else if (strcmp(argument.key, "hot") == 0)
        obstacle = odds->set_hot_count(strtod(argument.value, NULL));
    else
        return;
    fprintf(stderr, "%s: %s%s\n", argument.key, obstacle ? "refused: " : "done",
            obstacle ? obstacle : "");
}

static void on_event(const struct odds_api *odds, const struct odds_event *event, void *data)
{
    const char *now = event->moment == ODDS_AFTER_PASS ? event->pass : moments[event->moment];
    const char *callee = NULL;
    int parts[ODDS_LOOP_NEST + 1] = {0}, is_due = 0;
    kept = event->function;
    for (int i = 0; i < given.arguments; i++) {
        struct odds_argument argument = given.argument[i];
        if (strcmp(argument.key, "events") == 0 && event->moment != ODDS_AFTER_PASS)
            fprintf(stderr, "%s %s %s %d\n", now, odds->outline(event->function).name,
                    event->pass ? event->pass : "-", event->faults);
        if (strcmp(argument.key, "at") == 0)
            is_due = strcmp(argument.value, now) == 0;
        if (strcmp(argument.key, "near") == 0)
            callee = argument.value;
        if (!is_due || !callee || !find_parts(odds, event->function, callee, parts))
            continue;
        if (strcmp(argument.key, "show") == 0) {
            show(odds, event->function, parts);
            show_effects(odds, callee);
        }
        act(odds, event->function, argument, parts);
    }
    (void)data;
}

static double favour(const struct odds_api *odds, const struct odds_arm *arm, void *data)
{
    return strstr(odds->fact_text(arm, "calls"), "favoured") && odds->fact(arm, "arms") >= 2
               ? strtod(data, NULL)
               : -1;
}

static const struct odds_api *interface;

static void start(const struct odds_api *odds)
{
    interface = odds;
    for (int moment = ODDS_ESTIMATED; moment <= ODDS_REPAIRED; moment++)
        odds->listen(moment, on_event, NULL);
    for (int i = 0; i < given.arguments; i++) {
        int combination =
            place_in((const char *const[]){"first", "ds", NULL}, given.argument[i].key);
        const char *obstacle = combination == ODDS_NONE
                                   ? NULL
                                   : odds->add_predictor("favour", combination, favour,
                                                         (void *)given.argument[i].value);
        if (obstacle)
            fprintf(stderr, "predictor: refused: %s\n", obstacle);
    }
}

/* A function that was kept too long must be empty, and not dangle. */
__attribute__((destructor)) static void finish(void)
{
    if (kept && (interface->outline(kept).blocks || !interface->set_probability(kept, 0, 0.5)))
        abort();
}

int plugin_init(const struct odds_plugin *plugin)
{
    given = *plugin;
    return odds_connect(plugin->name, start);
}
