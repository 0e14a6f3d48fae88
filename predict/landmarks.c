#include "predict/landmarks.h"

#include "predict/phrases.h"
#include "profile/index_map.h"

#include <stdlib.h>

/* How many blocks a way is followed for. */
enum { FARTHEST = 8 };

struct finder {
    struct trained *function;
    const struct graph *graph;
    const struct summary *summary;
    /* By block: the landmark of its branch, or NONE. */
    int *landmark;
    /* By loop: it has its histogram. */
    bool *counted;
    /* By edge. */
    int64_t *label;
};

/* The only ordinary edge out of a block, or NONE. */
static int only_way(const struct graph *graph, int block, int *ways)
{
    int way = NONE;
    *ways = 0;
    FOR_SUCCS (e, graph, block)
        if (edge_is_ordinary(graph, e))
            way = ++*ways == 1 ? e : NONE;
    return way;
}

/* The same in any order, and without temporaries, since compilers differ in both. */
static uint64_t deeds(const struct summary *summary, int block)
{
    uint64_t sum = 0;
    FOR_STATEMENTS (s, summary, block) {
        const char *name = NULL;
        if (s->operation == OP_CALL &&
            !(summary->callees.items[s->index].flags & (CALLEE_CHEAP | CALLEE_SELF)))
            name = summary->callees.items[s->index].name;
        else if (s->operation == OP_STORE && (s->global || s->detail == PLACE_FIELD))
            name = s->name;
        if (name)
            sum += hash_word(hash_text(s->operation == OP_CALL, phrase_name(name)), 1);
    }
    return sum;
}

static uint16_t scent_of(uint64_t hash)
{
    return hash ? 1 + hash % SCENT_MASK : 0;
}

static void follow(const struct finder *finder, struct way *way)
{
    const struct graph *graph = finder->graph;
    uint64_t does = 0;
    bool is_own = true;
    for (int e = way->edge, steps = 0, ways; e != NONE && steps < FARTHEST; steps++) {
        int block = edge_target(graph, e), landmark = finder->landmark[block];
        is_own &= graph->blocks.items[block].pred_count == 1;
        does += is_own ? deeds(finder->summary, block) : 0;
        if (landmark != NONE)
            way->next = scent_of(finder->function->landmarks.items[landmark].hash[DETAIL_SHAPE]);
        e = only_way(graph, block, &ways);
    }
    way->does = scent_of(does);
}

static void add_if(struct finder *finder, const struct statement *branch)
{
    const struct graph *graph = finder->graph;
    bool negated;
    trained_add_landmark(finder->function, LANDMARK_IF,
                         phrase_of_branch(finder->summary, branch, &negated));
    int first = graph->blocks.items[branch->block].first_succ;
    bool starts_true = graph->edges.items[first].flags & EDGE_IF_TRUE;
    trained_add_way(finder->function)->edge = first + (starts_true == negated);
    trained_add_way(finder->function)->edge = first + (starts_true != negated);
}

static int compare_labels(const void *a, const void *b)
{
    int64_t first = ((const struct way *)a)->label, second = ((const struct way *)b)->label;
    return first != second ? (first > second) - (first < second)
                           : ((const struct way *)a)->edge - ((const struct way *)b)->edge;
}

/* The targets of a computed goto are labelled by their place. */
static void add_switch(struct finder *finder, int block)
{
    const struct summary *summary = finder->summary;
    const struct statement *choice = ending(summary, block, OP_SWITCH);
    struct landmark *landmark = trained_add_landmark(
        finder->function, LANDMARK_SWITCH,
        choice ? phrase_of_value(summary, operand(summary, choice, 0)) : format_text("goto"));
    FOR_SUCCS (e, finder->graph, block)
        finder->label[e] = choice ? INT64_MAX : e - finder->graph->blocks.items[block].first_succ;
    for (const struct case_range *range = choice ? &summary->cases.items[choice->index] : NULL;
         range; range = range->low > range->high ? NULL : range + 1) {
        int64_t label = range->low > range->high ? LABEL_DEFAULT : range->low;
        if (label < finder->label[range->edge])
            finder->label[range->edge] = label;
    }
    FOR_SUCCS (e, finder->graph, block)
        if (edge_is_ordinary(finder->graph, e))
            *trained_add_way(finder->function) = (struct way){.label = finder->label[e], .edge = e};
    qsort(landmark_ways(finder->function, landmark), landmark->way_count, sizeof(struct way),
          compare_labels);
}

static void add_branch(struct finder *finder, int block)
{
    const struct graph *graph = finder->graph;
    const struct statement *branch = ending(finder->summary, block, OP_BRANCH);
    int ways, loop = graph->blocks.items[block].loop;
    only_way(graph, block, &ways);
    if (ways < 2)
        return;
    finder->landmark[block] = finder->function->landmarks.count;
    if (branch && graph->blocks.items[block].succ_count == 2)
        add_if(finder, branch);
    else
        add_switch(finder, block);
    finder->function->landmarks.items[finder->landmark[block]].block = block;
    if (loop != NONE && !finder->counted[loop] && block_exits_loop(graph, block)) {
        finder->counted[loop] = true;
        trained_add_histogram(finder->function, HISTOGRAM_TRIPS)->site = loop;
    }
}

/* Returns the place of the first histogram that is not the block's. */
static int add_statements(struct finder *finder, int block, const struct histograms *wanted, int at)
{
    for (; at < wanted->all.count &&
           wanted->all.items[at].block == finder->graph->blocks.items[block].number;
         at++) {
        const struct histogram *histogram = &wanted->all.items[at];
        enum landmark_kind kind = histogram->kind == HISTOGRAM_TARGETS     ? LANDMARK_CALL
                                  : histogram->kind <= HISTOGRAM_QUOTIENTS ? LANDMARK_DIVIDE
                                                                           : LANDMARK_STRING;
        if (!at || histogram[-1].site != histogram->site)
            trained_add_landmark(finder->function, kind,
                                 phrase_of_value(finder->summary, histogram->value))
                ->block = block;
        trained_add_histogram(finder->function, histogram->kind)->site = at;
    }
    return at;
}

void landmarks_find(struct trained *function, const struct graph *graph,
                    const struct summary *summary, const struct histograms *wanted)
{
    struct finder finder = {function,
                            graph,
                            summary,
                            reallocate(NULL, graph->blocks.count, sizeof(int)),
                            allocate_zeroed(graph->loops.count + 1, sizeof(bool)),
                            reallocate(NULL, graph->edges.count + 1, sizeof(int64_t))};
    int histogram = 0;
    FOR_BLOCKS (b, graph) {
        finder.landmark[b] = NONE;
        histogram = add_statements(&finder, b, wanted, histogram);
        add_branch(&finder, b);
    }
    for (int w = 0; w < function->ways.count; w++)
        follow(&finder, &function->ways.items[w]);
    free(finder.landmark);
    free(finder.counted);
    free(finder.label);
}
