/* A part of the host table. */
#ifndef ODDS_PASSES_HOST_LINES_H
#define ODDS_PASSES_HOST_LINES_H

#include "passes/host.h"

struct host_lines {
    void (*reserved)(void);
};

#endif
