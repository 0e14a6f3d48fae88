/* The part of the host table that ties code to its source. */
#ifndef ODDS_PASSES_HOST_LINES_H
#define ODDS_PASSES_HOST_LINES_H

#include "passes/host.h"

struct host_lines {
    /* The places of a block's statements in order, other than in system headers. `copy` tells
       inlined bodies apart, and is only compared for equality. */
    void (*list_lines)(int block, void (*receive)(void *context, struct position, uintptr_t copy),
                       void *context);
    /* The files that were read, most of them several times. Needs no function. */
    void (*list_files)(void (*receive)(const char *file, bool is_system));
};

#endif
