/* A hash of all that `read_graph` would read. */
#ifndef ODDS_PLUGIN_FINGERPRINT_H
#define ODDS_PLUGIN_FINGERPRINT_H

#include "plugin/core.h"

uint64_t fingerprint();

#endif
