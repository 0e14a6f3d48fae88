/* Which earlier blocks each block came from. The compiler's edits during a pass are logged as they
   happen, and replayed on the graph from before the pass only if someone asks. */
#ifndef ODDS_PROFILE_LINEAGE_H
#define ODDS_PROFILE_LINEAGE_H

#include "profile/graph.h"

enum edit_kind {
    /* `other` is a new copy of `block`. */
    EDIT_COPY,
    /* `other` is the new second half of `block`. */
    EDIT_SPLIT,
    /* `other` is appended to `block`. */
    EDIT_MERGE,
    /* `block` goes with its code, which cannot run. */
    EDIT_DELETE,
    /* `block` goes, and what ran through it may now run past it. */
    EDIT_BYPASS,
};

/* Blocks are named by their identity. */
struct edit {
    enum edit_kind kind;
    uintptr_t block, other;
};

struct lineage {
    /* Every pair of an old block and a new block that holds its first statement, or a copy of it.
       Sorted by new block, and within one in the order of the code. */
    ARRAY(struct piece { int origin, block; }) pieces;
    /* By new block. */
    struct descent {
        int first_piece, piece_count;
        /* The old block whose branch ends this one, or NONE. */
        int tail;
    } * descents;
    /* By old block. */
    struct fate {
        bool copied;
        /* Its pieces no longer account for all of its executions. */
        bool bypassed;
    } * fates;
};

void lineage_trace(struct lineage *lineage, const struct graph *before, const struct graph *after,
                   const struct edit *edits, int edit_count);
void lineage_free(struct lineage *lineage);

#define FOR_PIECES(p, lineage, b)                                                                  \
    for (int p = (lineage)->descents[b].first_piece,                                               \
             p##_end = (p) + (lineage)->descents[b].piece_count;                                   \
         (p) < p##_end; (p)++)

#endif
