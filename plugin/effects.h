/* GCC's mod/ref summaries, in neutral form. */
#ifndef ODDS_PLUGIN_EFFECTS_H
#define ODDS_PLUGIN_EFFECTS_H

#include "plugin/core.h"

void read_effects(const void *function, odds::effects *effects);

#endif
