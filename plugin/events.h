/* Tells the C part when passes start and end. */
#ifndef ODDS_PLUGIN_EVENTS_H
#define ODDS_PLUGIN_EVENTS_H

#include "plugin/core.h"

void events_register(const char *plugin_name);

/* The C part's number for a pass. */
int number_of(const opt_pass *pass);

#endif
