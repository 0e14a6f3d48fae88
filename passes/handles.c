#include "passes/handles.h"

#include "passes/host_clients.h"
#include "passes/roster.h"

#include <stdlib.h>

static ARRAY(struct odds_function *) by_id, open;

struct odds_function *handles_open(void *body)
{
    int id = host->clients->choose(body);
    struct watched *watched = id == NONE ? NULL : roster_watched(id);
    if (!watched)
        return NULL;
    while (by_id.count <= id)
        *ARRAY_ADD(by_id) = NULL;
    if (!by_id.items[id])
        by_id.items[id] = allocate_zeroed(1, sizeof(struct odds_function));
    struct odds_function *function = by_id.items[id];
    if (!function->body)
        *ARRAY_ADD(open) = function;
    function->body = body;
    function->watched = watched;
    function->has_histograms = false;
    index_map_free(&function->index_of_object);
    function->index_of_object = (struct index_map){0};
    host->read_graph(&function->graph);
    return function;
}

const struct graph *handles_enter(struct odds_function *function)
{
    return function && function->body && host->clients->choose(function->body) != NONE
               ? &function->graph
               : NULL;
}

void handles_close_all(void)
{
    while (open.count) {
        struct odds_function *function = open.items[--open.count];
        graph_free(&function->graph);
        index_map_free(&function->index_of_object);
        histograms_free(&function->histograms);
        free(function->name);
        *function = (struct odds_function){0};
    }
}
