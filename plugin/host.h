/* The table through which the C part reaches GCC. */
#ifndef ODDS_PLUGIN_HOST_H
#define ODDS_PLUGIN_HOST_H

#include "plugin/core.h"

extern const struct odds::host gcc_host;

#endif
