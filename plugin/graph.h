/* The subject's CFG and profile, in GIMPLE or RTL, to the graph and back. */
#ifndef ODDS_PLUGIN_GRAPH_H
#define ODDS_PLUGIN_GRAPH_H

#include "plugin/core.h"

/* Set once the interprocedural passes that only plan have begun. */
extern bool ipa_planning_began;

void read_graph(odds::graph *graph);
void write_graph(const odds::graph *graph);

inline unsigned annotations(const class loop *loop)
{
    return (loop->unroll ? odds::LOOP_UNROLL : 0) | (loop->safelen ? odds::LOOP_INDEPENDENT : 0) |
           (loop->force_vectorize ? odds::LOOP_VECTORIZE : 0) |
           (loop->dont_vectorize ? odds::LOOP_NO_VECTORIZE : 0);
}

inline edge gcc_edge(const odds::graph *graph, int e)
{
    const odds::block &source = graph->blocks.items[graph->edges.items[e].source];
    return EDGE_SUCC(subject_block(source.number), e - source.first_succ);
}

#endif
