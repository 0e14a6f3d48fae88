#ifndef ODDS_PLUGIN_CLIENTS_H
#define ODDS_PLUGIN_CLIENTS_H

#include "plugin/core.h"

extern const struct odds::host_clients gcc_clients;

void clients_register(const char *plugin_name);

#endif
