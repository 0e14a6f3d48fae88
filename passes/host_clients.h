/* The part of the host table that only other plugins need. */
#ifndef ODDS_PASSES_HOST_CLIENTS_H
#define ODDS_PASSES_HOST_CLIENTS_H

#include "passes/host_sizes.h"

enum { UNROLL_ANY = -1 };

struct loop_details {
    bool is_finite;
    /* A factor, 0 or UNROLL_ANY. */
    int unroll;
    int independent_trips;
};

struct host_clients {
    /* The body that the table works on, and the one that the compiler does. */
    void *(*chosen)(void);
    void *(*current)(void);
    /* Makes the table work on another body. Returns its id, or NONE if it has no CFG. */
    int (*choose)(void *body);
    /* The compiler's own block, edge or loop. */
    void *(*object)(const struct graph *graph, enum size_scope scope, int index);
    struct loop_details (*loop_details)(int number);
};

#endif
