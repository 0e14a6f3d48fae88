/* A part of the host table. */
#ifndef ODDS_PASSES_HOST_CALLS_H
#define ODDS_PASSES_HOST_CALLS_H

#include "passes/host.h"

struct host_calls {
    void (*reserved)(void);
};

#endif
