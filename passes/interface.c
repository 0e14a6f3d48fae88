/* The calls of odds.h. An index that is out of range, or a function that is not open, gives unknown
   numbers and changes nothing. */
#include "passes/clients.h"
#include "passes/handles.h"
#include "passes/host_calls.h"
#include "passes/host_clients.h"
#include "passes/options.h"
#include "passes/origins.h"
#include "passes/overrides.h"
#include "passes/sizes.h"
#include "passes/usage.h"
#include "predict/texts.h"
#include "profile/version.h"

#include <math.h>

_Static_assert((int)ODDS_LOOP_NEST == (int)SCOPE_NEST && (int)ODDS_SIZE_MAX == (int)LEVEL_MAX &&
                   (int)ODDS_STRING_ALIGNMENT == (int)HISTOGRAM_ALIGNMENT &&
                   (int)ODDS_RETURNED_INDIRECTLY == (int)USE_RETURNED_INDIRECTLY &&
                   (int)ODDS_REPORTS_ERRORS == (int)DUTY_ERRORS &&
                   (int)ODDS_FAKE == (int)EDGE_IMAGINARY && (int)ODDS_UNROLL_ANY == (int)UNROLL_ANY,
               "these enumerations are converted by casts");

static const char no_such_part[] = "the function is not open, or has no such part";

/* The function's graph, if it has this part. */
static const struct graph *enter(struct odds_function *function, enum odds_scope scope, int index)
{
    const struct graph *graph = handles_enter(function);
    if (!graph || (unsigned)scope > ODDS_LOOP_NEST)
        return NULL;
    int parts = scope == ODDS_EDGE   ? graph->edges.count
                : scope >= ODDS_LOOP ? graph->loops.count
                                     : graph->blocks.count;
    bool needs_none = scope == ODDS_FUNCTION || (scope == ODDS_INSTRUCTION && index == NONE);
    return needs_none || (index >= 0 && index < parts) ? graph : NULL;
}

static struct odds_function *open_function(void *gcc_function)
{
    if (!host)
        return NULL;
    return handles_open(gcc_function ? gcc_function : host->clients->current());
}

static int index_of(struct odds_function *function, const void *object)
{
    const struct graph *graph = handles_enter(function);
    if (!graph || !object)
        return NONE;
    struct index_map *map = &function->index_of_object;
    const struct {
        enum size_scope scope;
        int count;
    } kinds[] = {{SCOPE_BLOCK, graph->blocks.count},
                 {SCOPE_EDGE, graph->edges.count},
                 {SCOPE_LOOP, graph->loops.count}};
    for (size_t k = map->used ? SIZE_MAX : 0; k < sizeof kinds / sizeof *kinds; k++)
        for (int i = 0; i < kinds[k].count; i++)
            *index_map_at(map, (uintptr_t)host->clients->object(graph, kinds[k].scope, i)) = i;
    return index_map_find(map, (uintptr_t)object);
}

static void *gcc_object(struct odds_function *function, enum odds_scope scope, int index)
{
    const struct graph *graph = enter(function, scope, index);
    return graph ? host->clients->object(graph, (enum size_scope)scope, index) : NULL;
}

static enum odds_quality public_quality(enum quality quality)
{
    switch (quality) {
    case QUALITY_UNINITIALIZED: return ODDS_UNKNOWN;
    case QUALITY_GUESSED: return ODDS_GUESSED;
    case QUALITY_SAMPLED: return ODDS_SAMPLED;
    case QUALITY_ADJUSTED: return ODDS_ADJUSTED;
    case QUALITY_PRECISE: return ODDS_PRECISE;
    default: return ODDS_LOCAL;
    }
}

static struct odds_number count_number(const struct graph *graph, struct count count)
{
    enum odds_source source = origins_of_counts(graph);
    if (!count_known(count))
        return (struct odds_number){0};
    if (count_is_unrun(count))
        return (struct odds_number){0,
                                    count.quality == QUALITY_UNRUN           ? ODDS_PRECISE
                                    : count.quality == QUALITY_UNRUN_SAMPLED ? ODDS_SAMPLED
                                                                             : ODDS_ADJUSTED,
                                    source};
    return (struct odds_number){count_to_double(count), public_quality(count.quality), source};
}

static struct odds_number measurement(double value)
{
    enum odds_source source = origins_of_training();
    return (struct odds_number){value, source == ODDS_FROM_SAMPLES ? ODDS_SAMPLED : ODDS_PRECISE,
                                source};
}

/* One count as a multiple of another. */
static struct odds_number ratio(const struct graph *graph, struct count part, struct count whole)
{
    if (!count_known(part) || !count_known(whole) || (!whole.value && !count_is_never(part)))
        return (struct odds_number){0};
    enum odds_quality quality = public_quality(quality_weaker(part.quality, whole.quality));
    return (struct odds_number){count_to_double(part) / fmax(count_to_double(whole), 1),
                                quality == ODDS_LOCAL ? ODDS_GUESSED : quality,
                                graph_is_measured(graph) ? origins_of_counts(graph)
                                                         : ODDS_FROM_GUESS};
}

static struct odds_position public_position(struct position position)
{
    return (struct odds_position){position.file, position.line, position.column};
}

static struct odds_outline outline(struct odds_function *function)
{
    const struct graph *graph = handles_enter(function);
    if (!graph)
        return (struct odds_outline){.name = "", .symbol = ""};
    if (!function->name)
        function->name = host->function_name();
    return (struct odds_outline){function->name,
                                 host->function_symbol(),
                                 public_position(host->function_position()),
                                 graph->blocks.count,
                                 graph->edges.count,
                                 graph->loops.count,
                                 host->sizes->standing(NULL).in_rtl,
                                 count_number(graph, graph->blocks.items[GRAPH_ENTRY].count)};
}

static struct odds_block block(struct odds_function *function, int index)
{
    const struct graph *graph = enter(function, ODDS_BLOCK, index);
    if (!graph)
        return (struct odds_block){.number = NONE, .loop = NONE};
    const struct block *ours = &graph->blocks.items[index];
    return (struct odds_block){
        ours->number,
        public_position(host->position_of(host->block_location(ours->number))),
        ours->first_succ,
        ours->succ_count,
        ours->loop,
        ratio(graph, ours->count, graph->blocks.items[GRAPH_ENTRY].count),
        count_number(graph, ours->count)};
}

static struct odds_edge edge(struct odds_function *function, int index)
{
    const struct graph *graph = enter(function, ODDS_EDGE, index);
    if (!graph)
        return (struct odds_edge){.source = NONE, .target = NONE};
    const struct edge *ours = &graph->edges.items[index];
    struct odds_number probability = {0};
    if (probability_known(ours->probability))
        probability = (struct odds_number){probability_to_double(ours->probability),
                                           public_quality(ours->probability.quality),
                                           origins_of_edge(graph, index)};
    return (struct odds_edge){ours->source, ours->target, ours->flags, probability,
                              count_number(graph, edge_count(graph, index))};
}

static struct odds_number expected_trips(const struct graph *graph, int index)
{
    const struct loop *ours = &graph->loops.items[index];
    struct odds_number trips =
        ratio(graph, graph->blocks.items[ours->header].count, loop_inflow(graph, index));
    if (graph_is_measured(graph) && trips.value > 0)
        return trips;
    /* A guessed profile shows only so many trips, so an estimate beside it says more. */
    if (ours->expected_trips > 0 && ours->expected_trips == ours->max_trips)
        return (struct odds_number){ours->expected_trips, ODDS_PRECISE, ODDS_FROM_PROOF};
    if (ours->expected_trips > 0)
        return (struct odds_number){ours->expected_trips, ODDS_GUESSED, ODDS_FROM_GUESS};
    return trips.value > 0 ? trips : (struct odds_number){0};
}

static struct odds_loop loop(struct odds_function *function, int index)
{
    const struct graph *graph = enter(function, ODDS_LOOP, index);
    if (!graph)
        return (struct odds_loop){.number = NONE, .header = NONE, .parent = NONE};
    const struct loop *ours = &graph->loops.items[index];
    struct loop_details details = host->clients->loop_details(ours->number);
    struct odds_loop loop = {.number = ours->number,
                             .header = ours->header,
                             .parent = ours->parent,
                             .expected_trips = expected_trips(graph, index),
                             .is_finite = details.is_finite,
                             .unroll = details.unroll,
                             .independent_trips = details.independent_trips};
    if (ours->max_trips > 0)
        loop.upper_bound = (struct odds_number){ours->max_trips, ODDS_PRECISE, ODDS_FROM_PROOF};
    if (ours->likely_max_trips > 0)
        loop.likely_bound =
            (struct odds_number){ours->likely_max_trips, ODDS_GUESSED, ODDS_FROM_GUESS};
    loop.vectorize = ours->annotations & LOOP_NO_VECTORIZE ? ODDS_VECTORIZE_NEVER
                     : ours->annotations & LOOP_VECTORIZE  ? ODDS_VECTORIZE_ALWAYS
                                                           : ODDS_VECTORIZE_UNASKED;
    return loop;
}

static int reason(struct odds_function *function, int index, int n, struct odds_reason *reason)
{
    const struct graph *graph = enter(function, ODDS_EDGE, index);
    return graph && n >= 0 && origins_reason(graph, index, n, reason);
}

static int histogram(struct odds_function *function, int n, struct odds_histogram *histogram)
{
    const struct graph *graph = handles_enter(function);
    if (graph && !function->has_histograms) {
        histograms_free(&function->histograms);
        host->read_histograms(&function->histograms);
        function->has_histograms = true;
    }
    if (!graph || n < 0 || n >= function->histograms.all.count)
        return false;
    const struct histogram *ours = &function->histograms.all.items[n];
    *histogram = (struct odds_histogram){.kind = (enum odds_histogram_kind)ours->kind,
                                         .total = measurement((double)ours->total)};
    FOR_BLOCKS (b, graph)
        if (graph->blocks.items[b].number == ours->block)
            histogram->block = b;
    for (int i = 0;
         i < ours->bin_count && i < (int)(sizeof histogram->bin / sizeof *histogram->bin); i++)
        histogram->bin[histogram->bins++] =
            (struct odds_bin){ours->bins[i].value, ours->bins[i].count, ours->bins[i].symbol};
    return true;
}

static int call(struct odds_function *function, int index, int n, struct odds_call *call)
{
    static struct call_sites sites;
    const struct graph *graph = enter(function, ODDS_BLOCK, index);
    if (!graph || index <= GRAPH_EXIT || n < 0)
        return false;
    host->calls->read_sites(graph->blocks.items[index].number, &sites);
    if (n >= sites.all.count)
        return false;
    const struct call_site *site = &sites.all.items[n];
    *call = (struct odds_call){site->callee ? host->calls->symbol_of(site->callee) : NULL,
                               public_position(host->position_of(site->location))};
    return true;
}

static struct odds_accesses public_accesses(const struct accesses *ours, struct odds_access *list)
{
    for (int i = 0; i < ours->list.count; i++) {
        const struct access *access = &ours->list.items[i];
        list[i] = (struct odds_access){access->base_set,   access->ref_set, access->parameter,
                                       access->has_offset, access->offset,  access->size,
                                       access->extent};
    }
    return (struct odds_accesses){ours->everything, ours->list.count, list};
}

static int effects(const char *symbol, struct odds_effects *effects)
{
    static struct effects ours;
    static ARRAY(struct odds_access) room;
    const void *callee = host && symbol ? host->calls->function_named(symbol) : NULL;
    if (!host || (symbol && !callee))
        return false;
    host->calls->read_effects(callee, &ours);
    ARRAY_RESERVE(room, ours.loads.list.count + ours.stores.list.count + 1);
    *effects =
        (struct odds_effects){ours.body == BODY_ANALYSED,
                              ours.is_const,
                              ours.is_pure,
                              ours.writes_errno,
                              public_accesses(&ours.loads, room.items),
                              public_accesses(&ours.stores, room.items + ours.loads.list.count),
                              ours.parameters.count,
                              ours.parameters.items};
    return true;
}

static struct odds_usage usage(const char *symbol)
{
    const void *function = host && symbol ? host->calls->function_named(symbol) : NULL;
    struct usage ours = function ? usage_of(function) : (struct usage){0};
    struct odds_usage usage = {.is_whole_program = ours.basis >= USAGE_PROGRAM,
                               .duty = (enum odds_duty)ours.duty};
    bool measured = ours.basis == USAGE_COUNTED && origins_of_training() != ODDS_FROM_NOWHERE;
    if (ours.basis != USAGE_UNKNOWN)
        usage.calls = measured ? measurement(ours.calls)
                               : (struct odds_number){ours.calls, ODDS_GUESSED, ODDS_FROM_GUESS};
    return usage;
}

static struct odds_training training(void)
{
    struct training ours = host ? host->sizes->training() : (struct training){0};
    return (struct odds_training){ours.runs ? origins_of_training() : ODDS_FROM_NOWHERE,
                                  (double)ours.runs, (double)ours.largest_count,
                                  (double)ours.hot_count};
}

static struct odds_size size(struct odds_function *function, enum odds_scope scope, int index)
{
    const struct graph *graph = enter(function, scope, index);
    if (!graph)
        return (struct odds_size){ODDS_SIZE_NO, no_such_part};
    struct verdict verdict = sizes_judge(graph, (enum size_scope)scope, index);
    return (struct odds_size){(enum odds_level)verdict.level, verdict.reason};
}

static const char *set_probability(struct odds_function *function, int index, double probability)
{
    const char *obstacle = enter(function, ODDS_EDGE, index) ? clients_obstacle() : no_such_part;
    return obstacle ? obstacle
                    : steer_probability((struct steering){function->watched, &function->graph},
                                        index, probability);
}

static const char *set_size(struct odds_function *function, enum odds_scope scope, int index,
                            enum odds_level level)
{
    const char *obstacle = enter(function, scope, index) ? clients_obstacle() : no_such_part;
    if (obstacle || (unsigned)level > ODDS_SIZE_MAX)
        return obstacle ? obstacle : "there is no such level";
    return overrides_set((struct steering){function->watched, &function->graph},
                         (enum size_scope)scope, index, (enum size_level)level, "a plugin",
                         clients_just_inlined());
}

static const char *set_hot_count(double count)
{
    if (options.observe)
        return "odds only observes";
    if (!training().runs)
        return "no counts have been read, or none yet";
    if (!(count >= 0 && count <= (double)COUNT_MAX))
        return "a count lies between 0 and 2^61";
    host->sizes->set_hot_count((int64_t)count);
    return NULL;
}

static double fact(const struct odds_arm *arm, const char *name)
{
    const union view *view = arm->facts;
    int number = fact_named(name, strlen(name));
    return number == NONE || facts[number].type == FACT_TEXT ? NAN : (double)view->fact[number];
}

static const char *fact_text(const struct odds_arm *arm, const char *name)
{
    const union view *view = arm->facts;
    int number = fact_named(name, strlen(name));
    if (number != NONE && facts[number].type == FACT_CHOICE)
        return facts[number].choices[view->fact[number]];
    return number != NONE && facts[number].type == FACT_TEXT ? text_of(view->fact[number]) : NULL;
}

const struct odds_api *odds_interface(void)
{
    static const struct odds_api table = {
        .version = ODDS_API_VERSION,
        .release = ODDS_VERSION,
        .function = open_function,
        .index_of = index_of,
        .gcc_object = gcc_object,
        .outline = outline,
        .block = block,
        .edge = edge,
        .loop = loop,
        .reason = reason,
        .histogram = histogram,
        .call = call,
        .effects = effects,
        .usage = usage,
        .training = training,
        .size = size,
        .set_probability = set_probability,
        .set_size = set_size,
        .set_hot_count = set_hot_count,
        .listen = clients_listen,
        .add_predictor = clients_add_predictor,
        .fact = fact,
        .fact_text = fact_text,
    };
    origins_keep();
    return &table;
}
