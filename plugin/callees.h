#ifndef ODDS_PLUGIN_CALLEES_H
#define ODDS_PLUGIN_CALLEES_H

#include "plugin/core.h"

extern const struct odds::host_calls gcc_calls;

void calls_register(const char *plugin_name);

#endif
