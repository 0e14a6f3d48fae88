/* The chain of causes for which a block is compiled for size. */
#ifndef ODDS_PASSES_COLD_CAUSES_H
#define ODDS_PASSES_COLD_CAUSES_H

#include "passes/host_sizes.h"

/* The nearest first. */
struct causes {
    ARRAY(struct cause {
        /* 0 if it has none. */
        uint64_t location;
        char *text;
    })
    all;
    /* The last one needs no cause of its own. */
    bool is_complete;
};

void causes_find(struct causes *causes, const struct graph *graph, int block);
/* Takes the text over. */
void causes_add(struct causes *causes, uint64_t location, char *text);
void causes_free(struct causes *causes);

#endif
