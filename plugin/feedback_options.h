/* The options that -fprofile-use -fprofile-partial-training would have set. */
#ifndef ODDS_PLUGIN_FEEDBACK_OPTIONS_H
#define ODDS_PLUGIN_FEEDBACK_OPTIONS_H

#include "plugin/core.h"

/* Sets those of a compilation as a whole. */
void feedback_options_register(const char *plugin_name);

/* Makes GCC heed a function's counts and, if it `optimizes`, run the passes that need them. */
void feedback_options_set(tree function, bool optimizes);

#endif
