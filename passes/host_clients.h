/* A part of the host table. */
#ifndef ODDS_PASSES_HOST_CLIENTS_H
#define ODDS_PASSES_HOST_CLIENTS_H

#include "passes/host.h"

struct host_clients {
    void (*reserved)(void);
};

#endif
