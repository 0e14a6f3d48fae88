#ifndef ODDS_PLUGIN_LINES_H
#define ODDS_PLUGIN_LINES_H

#include "plugin/core.h"

extern const struct odds::host_lines gcc_lines;

#endif
