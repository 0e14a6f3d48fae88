#include "passes/expectify.h"

#include "passes/options.h"
#include "passes/restore.h"
#include "profile/index_map.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* What GCC calls very unlikely. */
#define PLANTED 0.0005
#define MAX_SKEW 100
/* One branch in this many is chosen. */
enum { SPARSENESS = 8 };

static long followed, endings[ENDING_COUNT];
static ARRAY(char *) failures;

bool expectify_recognize(struct followed *hint)
{
    hint->planted = options.expectify && fabs(hint->hinted - PLANTED) < 1e-7;
    followed += hint->planted;
    return hint->planted;
}

bool expectify_fails(double rate)
{
    return rate > PLANTED * MAX_SKEW || rate < PLANTED / MAX_SKEW;
}

/* Both arms can be taken, and a position lets its copies be found after inlining. */
static bool is_candidate(const struct graph *graph, int block)
{
    if (graph->blocks.items[block].succ_count != 2)
        return false;
    FOR_SUCCS (e, graph, block)
        if (graph->edges.items[e].flags & ~EDGE_IF_TRUE ||
            count_is_never(graph->blocks.items[edge_target(graph, e)].count) ||
            probability_is_never(graph->edges.items[e].probability))
            return false;
    return watched_branch_position(graph, block).file;
}

/* By its place in the source, so that neither the estimator nor -g affects the choice, and all
   copies of a branch agree. Returns the rare arm, or NONE. */
static int choose_arm(const struct graph *graph, int block)
{
    struct position position = watched_branch_position(graph, block);
    uint64_t draw = hash_word(
        hash_word(hash_word(hash_text(0, options.expectify), position.line), position.column), 1);
    if ((draw >> 8) % SPARSENESS)
        return NONE;
    int first = graph->blocks.items[block].first_succ;
    return first + ((graph->edges.items[first].flags & EDGE_IF_TRUE) == (draw >> 40 & 1));
}

void expectify_plant(struct watched *function)
{
    struct graph *graph = &function->graph;
    struct trail *trail = &function->trail;
    if (graph_is_measured(graph) || count_is_never(graph->blocks.items[GRAPH_ENTRY].count))
        return;
    bool *hinted = trail_find_branches(trail, graph);
    double *weight = allocate_zeroed(graph->edges.count, sizeof *weight);
    int hints = trail->hints.count;
    FOR_BLOCKS (b, graph) {
        int rare = !hinted[b] && is_candidate(graph, b) ? choose_arm(graph, b) : NONE;
        if (rare == NONE)
            continue;
        expectify_recognize(
            trail_add(trail, host->branch_location(graph->blocks.items[b].number), 1 - PLANTED));
        FOR_SUCCS (e, graph, b) {
            weight[e] = e == rare ? PLANTED : 1 - PLANTED;
            trail_add_arm(trail, e, e != rare);
        }
        block_set_probabilities(graph, b, weight, QUALITY_GUESSED);
    }
    free(weight);
    free(hinted);
    if (trail->hints.count == hints)
        return;
    struct balance balance;
    restore_start(&balance, graph);
    balance_store(&balance, true);
    balance_free(&balance);
    watched_store(function);
}

void expectify_count(enum ending ending)
{
    endings[ending]++;
}

void expectify_fail(struct position position, char *text)
{
    *ARRAY_ADD(failures) = format_text("%s:%d:%d: %s", position.file ? position.file : "?",
                                       position.line, position.column, text);
    free(text);
}

void expectify_print(const char *unit)
{
    for (int i = 0; i < failures.count; i++)
        fprintf(stderr, "odds: expectify: %s\n", failures.items[i]);
    char *line = format_text("odds: expectify in %s: followed %ld", unit, followed);
    for (int ending = 0; ending < ENDING_COUNT; ending++)
        append_text(&line, ", %s %ld", ending_words[ending], endings[ending]);
    fprintf(stderr, "%s\n", line);
    free(line);
}
