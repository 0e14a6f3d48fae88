/* The subject's size and time, by GCC's own estimates for each statement or insn. */
#ifndef ODDS_PLUGIN_COSTS_H
#define ODDS_PLUGIN_COSTS_H

#include "plugin/core.h"

odds::costs measure_costs();

#endif
