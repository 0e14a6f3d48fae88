/* A part of the host table. */
#ifndef ODDS_PASSES_HOST_SIZES_H
#define ODDS_PASSES_HOST_SIZES_H

#include "passes/host.h"

struct host_sizes {
    void (*reserved)(void);
};

#endif
