#include "passes/inlined_hints.h"

#include "passes/estimate.h"
#include "passes/hold.h"
#include "passes/options.h"
#include "passes/sites.h"

#include <stdlib.h>

static bool has_hint_statements(void)
{
    return hold_follows() && host->has_hints();
}

bool inlined_hints_may_exist(void)
{
    return has_hint_statements() || (sites_have_hints() && host->has_probabilities());
}

/* An inlined helper may bring hinted branches, and none of the statements that hinted them. */
static bool has_hinted_site(const struct graph *graph)
{
    FOR_BLOCKS (b, graph)
        if (sites_is_hint(graph, b))
            return true;
    return false;
}

void inlined_hints_capture(struct watched *function)
{
    if (!has_hint_statements() && !has_hinted_site(&function->graph))
        return;
    estimate_capture_hints(function);
    if (options_predicts())
        hold_sites(function);
}

void inlined_hints_offer(const struct watched *function)
{
    const struct graph *graph = &function->graph;
    if (!function->trail.witnesses.count || !(options_predicts() || options.expectify))
        return;
    bool *hinted = trail_find_branches(&function->trail, graph);
    FOR_BLOCKS (b, graph)
        if (hinted[b] && !sites_is_hint(graph, b))
            sites_add(graph, b, HEURISTIC_hint);
    free(hinted);
}

void inlined_hints_resume(struct watched *function, int pass)
{
    const struct graph *graph = &function->graph;
    if (!hold_follows() || graph_is_measured(graph) ||
        count_is_never(graph->blocks.items[GRAPH_ENTRY].count))
        return;
    /* The graph was not read again if the inliner left it as it was. */
    function->graph.frozen = false;
    function->is_estimated = true;
    hold_sites(function);
    if (host->has_hints())
        estimate_inlined_hints(function);
    hold_after_pass(function, pass);
}
