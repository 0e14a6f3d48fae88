/* GCC has one threshold for hot code. It is lowered while a function with a loop that training did
   not reach is compiled. */
#ifndef ODDS_PLUGIN_THRESHOLD_H
#define ODDS_PLUGIN_THRESHOLD_H

void threshold_register(const char *plugin_name);

#endif
