/* The few blocks of a graph that show a finding, for the report's pictures. */
#ifndef ODDS_PASSES_EXCERPT_H
#define ODDS_PASSES_EXCERPT_H

#include "passes/host.h"
#include "passes/verify.h"

#include <jansson.h>

enum { EXCERPT_BLOCKS = 9, EXCERPT_EDGES = 3 * EXCERPT_BLOCKS };

struct excerpt {
    int block_count, edge_count;
    struct excerpt_block {
        /* In the graph that it was cut from. */
        int index;
        int number, line;
        /* The number of the block that the pass made it from, or NONE. */
        int origin;
        /* `count` is negative if unknown. The others are the count that comes from blocks that are
           left out, and the probability of going to one. */
        double count, comes, goes;
        /* A bit for each fault. */
        unsigned faults;
    } blocks[EXCERPT_BLOCKS];
    struct excerpt_edge {
        /* Places in `blocks`. */
        int source, target;
        struct probability probability;
    } edges[EXCERPT_EDGES];
};

/* The first place in the user's source of the block, or else of one next to it or of the function.
   The graph must be the compiler's present one. */
struct position excerpt_position(const struct graph *graph, int block);

/* Cuts both graphs down to what surrounds one block of the later. */
void excerpt_cut(struct excerpt *earlier, struct excerpt *later, const struct graph *before,
                 const struct graph *after, const struct lineage *lineage, int block);

/* Takes the numbers of the same blocks again, after a change to the numbers alone. */
void excerpt_update(struct excerpt *excerpt, const struct graph *graph);

void excerpt_mark(struct excerpt *excerpt, const struct findings *findings);

/* Counts are divided by `scale`. */
json_t *excerpt_record(const struct excerpt *excerpt, double scale);

#endif
