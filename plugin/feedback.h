/* Puts a portable profile in the place of GCC's own feedback. */
#ifndef ODDS_PLUGIN_FEEDBACK_H
#define ODDS_PLUGIN_FEEDBACK_H

#include "plugin/core.h"

extern const struct odds::host_feedback gcc_feedback;

void feedback_register(const char *plugin_name);

#endif
