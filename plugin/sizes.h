#ifndef ODDS_PLUGIN_SIZES_H
#define ODDS_PLUGIN_SIZES_H

#include "plugin/core.h"

extern const struct odds::host_sizes gcc_sizes;

void sizes_register(const char *plugin_name);

#endif
