#include "passes/hot_case.h"

#include "passes/estimate.h"
#include "passes/host_sizes.h"

#include <stdlib.h>

/* On the training programs, measured shares of 30% or 50% only gave more taken jumps. */
#define DOMINANT 0.75
/* With fewer targets GCC tests bits, and with fewer cases it makes two or three comparisons. */
enum { LEAST_ARMS = 5, LEAST_CASES = 4 };

static int dominant_arm(const struct graph *graph, int block)
{
    if (graph->blocks.items[block].succ_count >= LEAST_ARMS)
        FOR_SUCCS (e, graph, block)
            if (probability_to_double(graph->edges.items[e].probability) >= DOMINANT)
                return e;
    return NONE;
}

/* Which case of the block's switch to test first, counted from 0, or NONE. */
static int choose_case(const struct graph *graph, const struct summary *summary, int block)
{
    const struct statement *choice = ending(summary, block, OP_SWITCH);
    int arm = dominant_arm(graph, block), chosen = NONE, count = 0;
    if (!choice || arm == NONE)
        return NONE;
    const struct case_range *cases = &summary->cases.items[choice->index];
    for (; cases[count].low <= cases[count].high; count++) {
        /* Nothing says which of an arm's several cases is the usual one. */
        if (cases[count].edge == arm && chosen != NONE)
            return NONE;
        if (cases[count].edge == arm)
            chosen = count;
    }
    return count >= LEAST_CASES && cases[count].edge != arm ? chosen : NONE;
}

bool hot_case_hoist(struct watched *function)
{
    const struct graph *graph = &function->graph;
    const struct summary *summary = NULL;
    bool any = false;
    bool measured = graph->blocks.count && graph_is_measured(graph);
    if (!measured && !function->trail.witnesses.count)
        return false;
    bool *hinted = measured ? NULL : trail_find_branches(&function->trail, graph);
    FOR_BLOCKS (b, graph) {
        bool known = measured ? count_is_executed(graph->blocks.items[b].count) : hinted[b];
        if (!known || dominant_arm(graph, b) == NONE ||
            host->sizes->level(graph, SCOPE_BLOCK, b) != LEVEL_NO)
            continue;
        summary = summary ? summary : estimate_read_summary(graph);
        int chosen = choose_case(graph, summary, b);
        int number = graph->blocks.items[b].number;
        if (chosen == NONE || !host->test_case_first(number, chosen))
            continue;
        any = true;
        if (host->is_listening())
            host->say(MESSAGE_DECISION, number, "the usual case is tested ahead of its switch");
    }
    free(hinted);
    return any;
}
