/* GCC's value histograms, to ours and back. */
#ifndef ODDS_PLUGIN_HISTOGRAMS_H
#define ODDS_PLUGIN_HISTOGRAMS_H

#include "plugin/core.h"

void read_histograms(odds::histograms *histograms);
void list_histograms(odds::histograms *histograms);
void capture_histograms();
void fill_histograms(odds::histograms *listed);
void write_histograms(const odds::histograms *histograms);

void visit_targets(const odds::histograms *listed,
                   void (*visit)(gimple *call, const odds::histogram &targets));

/* The function with this symbol, or null. */
cgraph_node *function_named(const char *symbol);

#endif
