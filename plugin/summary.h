/* The subject's GIMPLE statements, lowered to a summary. */
#ifndef ODDS_PLUGIN_SUMMARY_H
#define ODDS_PLUGIN_SUMMARY_H

#include "plugin/core.h"

void read_summary(const odds::graph *graph, odds::summary *result, bool with_effects);
bool has_hints();

#endif
