/* Text that travels with a function's body through link-time optimisation. */
#ifndef ODDS_PLUGIN_CARRIER_H
#define ODDS_PLUGIN_CARRIER_H

void carry(const char *text);
void collect_carried(void (*receive)(const char *text));

#endif
