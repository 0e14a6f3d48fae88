#ifndef ODDS_PLUGIN_CLIENTS_H
#define ODDS_PLUGIN_CLIENTS_H

#include "plugin/core.h"

extern const struct odds::host_clients gcc_clients;

void *gcc_object(const odds::graph *graph, odds::size_scope scope, int index);

#endif
