/* Indirect calls at the link, and the guesses that GCC makes at their targets. */
#ifndef ODDS_PLUGIN_INDIRECT_CALLS_H
#define ODDS_PLUGIN_INDIRECT_CALLS_H

#include "plugin/core.h"

void list_indirect_calls(const odds::histograms *listed,
                         void (*receive)(const odds::indirect_call *));
bool is_hot_call(const odds::indirect_call *call);
void promote(const odds::indirect_call *call);

/* After its blocks' counts have changed. The parts of each guessed call keep their proportions. */
void recount_guessed_calls(cgraph_node *caller);

#endif
