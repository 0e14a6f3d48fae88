/* GCC's call graph in neutral form, and notes on its functions that outlast a link's planning. */
#ifndef ODDS_PLUGIN_CALL_GRAPH_H
#define ODDS_PLUGIN_CALL_GRAPH_H

#include "plugin/core.h"

bool read_call_graph(odds::call_graph *graph);
uint64_t key_of(const void *function);
void carry_note(const void *function, const void *note, size_t size);
void collect_note(const void *function, void *note, size_t size);

#endif
