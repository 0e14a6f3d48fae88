/* One function's control flow and profile, the same for GIMPLE and RTL. Blocks, edges and loops
   are dense indices. A block's outgoing edges are adjacent, in the compiler's order. */
#ifndef ODDS_PROFILE_GRAPH_H
#define ODDS_PROFILE_GRAPH_H

#include "profile/count.h"
#include "profile/memory.h"

enum { GRAPH_ENTRY, GRAPH_EXIT };
enum { NONE = -1 };

enum block_flag {
    /* In the cold text section. */
    BLOCK_COLD_SECTION = 1,
    /* In the cold section, although the compiler does not take its count for cold. */
    BLOCK_MISPLACED = 2,
};

enum edge_flag {
    EDGE_IF_TRUE = 1,
    EDGE_THROWS = 2,
    /* A computed goto, a non-local goto or a longjmp. */
    EDGE_IRREGULAR = 4,
    /* Only there to give the graph a shape; control never takes it. */
    EDGE_IMAGINARY = 8,
};

struct block {
    struct count count;
    /* Stays with the block when the compiler renumbers it. Only ever compared for equality. */
    uintptr_t identity;
    /* The compiler's number for it, as in dumps. */
    int number;
    int first_succ, succ_count;
    int first_pred, pred_count;
    /* The innermost loop, or NONE. */
    int loop;
    unsigned flags;
};

struct edge {
    int source, target;
    struct probability probability;
    unsigned flags;
};

enum loop_annotation {
    LOOP_UNROLL = 1,
    LOOP_INDEPENDENT = 2,
    LOOP_VECTORIZE = 4,
    LOOP_NO_VECTORIZE = 8,
};

/* Loops are in preorder: those inside loop i are i + 1 to `last_inner`. Trips count executions of
   the header for each entry, and are 0 where the compiler knows nothing. */
struct loop {
    int number, header, parent, last_inner;
    double max_trips, likely_max_trips, expected_trips;
    unsigned annotations;
};

enum mirror_kind { MIRROR_ENTRY, MIRROR_CALL, MIRROR_NOTE };

/* A second copy that the compiler keeps of a count or a probability. */
struct mirror {
    enum mirror_kind kind;
    /* A block, or for a note an edge. */
    int index;
    struct count count;
    struct probability probability;
};

struct graph {
    ARRAY(struct block) blocks;
    ARRAY(struct edge) edges;
    ARRAY(int) preds;
    ARRAY(struct loop) loops;
    ARRAY(struct mirror) mirrors;
    /* The compiler has yet to bring its loops' bodies up to date. */
    bool loops_stale;
    /* Interprocedural decisions have been taken on these counts and not yet applied. */
    bool frozen;
};

#define FOR_BLOCKS(b, graph) for (int b = 0; (b) < (graph)->blocks.count; (b)++)
#define FOR_EDGES(e, graph) for (int e = 0; (e) < (graph)->edges.count; (e)++)
#define FOR_SUCCS(e, graph, b)                                                                     \
    for (int e = (graph)->blocks.items[b].first_succ,                                              \
             e##_end = (e) + (graph)->blocks.items[b].succ_count;                                  \
         (e) < e##_end; (e)++)
#define FOR_PREDS(e, graph, b)                                                                     \
    for (int e, e##_at = (graph)->blocks.items[b].first_pred,                                      \
                e##_end = e##_at + (graph)->blocks.items[b].pred_count;                            \
         e##_at < e##_end && ((e) = (graph)->preds.items[e##_at], true); e##_at++)

/* Empties the graph and keeps its storage. */
void graph_clear(struct graph *graph);
void graph_free(struct graph *graph);

/* Reuses the storage of `copy`. */
void graph_copy(struct graph *copy, const struct graph *graph);

/* Call once blocks, edges and loops are in place. Edges are sorted by source, and each block has
   its numbers of edges out and in. */
void graph_link(struct graph *graph);

static inline int edge_source(const struct graph *graph, int e)
{
    return graph->edges.items[e].source;
}

static inline int edge_target(const struct graph *graph, int e)
{
    return graph->edges.items[e].target;
}

/* Taken by running on, not by unwinding. */
static inline bool edge_is_ordinary(const struct graph *graph, int e)
{
    return !(graph->edges.items[e].flags & (EDGE_THROWS | EDGE_IMAGINARY));
}

static inline struct count edge_count(const struct graph *graph, int e)
{
    return count_apply(graph->blocks.items[edge_source(graph, e)].count,
                       graph->edges.items[e].probability);
}

static inline bool loop_contains(const struct graph *graph, int loop, int block)
{
    int inner = graph->blocks.items[block].loop;
    return inner >= loop && inner <= graph->loops.items[loop].last_inner;
}

/* Whether the counts come from a run. */
static inline bool graph_is_measured(const struct graph *graph)
{
    return count_is_executed(graph->blocks.items[GRAPH_ENTRY].count);
}

/* How often a block runs for each call. */
static inline double block_frequency(const struct graph *graph, int block)
{
    double entry = count_to_double(graph->blocks.items[GRAPH_ENTRY].count);
    return count_to_double(graph->blocks.items[block].count) / (entry > 0 ? entry : 1);
}

bool block_exits_loop(const struct graph *graph, int block);
bool block_has_irregular_pred(const struct graph *graph, int block);

struct count block_inflow(const struct graph *graph, int block);

/* The count that enters a loop from outside. */
struct count loop_inflow(const struct graph *graph, int loop);

/* Sets the block's probabilities in proportion to `weight`, which is indexed by edge, so that
   they add up to exactly 1. An edge that is never taken, and has no weight, stays so. */
void block_set_probabilities(struct graph *graph, int block, const double *weight,
                             enum quality quality);

/* Fills `order` with the blocks that the entry reaches, in reverse postorder, and returns how many.
   With `weight`, only edges of positive weight are followed. */
int graph_order(const struct graph *graph, const double *weight, int *order);

#endif
