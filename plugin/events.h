/* Tells the C part when passes start and end. */
#ifndef ODDS_PLUGIN_EVENTS_H
#define ODDS_PLUGIN_EVENTS_H

void events_register(const char *plugin_name);

#endif
