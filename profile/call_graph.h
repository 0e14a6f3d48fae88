/* Who calls whom, and how often each function runs: calls(f) is what enters f from outside, plus
   the sum of calls(caller) * rate over the calls to f. */
#ifndef ODDS_PROFILE_CALL_GRAPH_H
#define ODDS_PROFILE_CALL_GRAPH_H

#include "profile/graph.h"

/* Guessed rates can describe a recursion that never ends. So each level of a recursion makes at
   most this many times the calls of the level above, and ten times the first level's in all. */
#define RECURSION_DECAY 0.9

/* Keeps deep nests of loops finite. */
#define MAX_CALLS 1e18

enum routine_flag {
    ROUTINE_HAS_BODY = 1 << 0,
    /* `main`, or a constructor or destructor of the program. */
    ROUTINE_STARTS = 1 << 1,
    /* It may have callers that the graph lacks. */
    ROUTINE_EXPOSED = 1 << 2,
    ROUTINE_ADDRESSED = 1 << 3,
    ROUTINE_NORETURN = 1 << 4,
    /* `entries` is its whole count, whoever calls it. */
    ROUTINE_COUNTED = 1 << 5,
};

/* The first routine is no function. It stands for the target of every call through a pointer. */
enum { ROUTINE_POINTER };

struct routine {
    /* Null if it has none. */
    const char *name;
    /* The compiler's own pointer. */
    const void *function;
    unsigned flags;
    /* Calls from outside the graph. */
    double entries;
    /* Its calls are adjacent. */
    int first_call, call_count;

    /* These are results. */
    double calls;
    bool is_recursive;
};

struct call {
    int callee;
    /* For each call of the caller. */
    double rate;
    bool in_loop;
};

struct call_graph {
    ARRAY(struct routine) routines;
    ARRAY(struct call) calls;
    /* A result: all routines, each before those that it calls, except around a recursion. */
    int *order;
};

#define FOR_CALLS(call, graph, r)                                                                  \
    for (const struct call *call = (graph)->calls.items + (graph)->routines.items[r].first_call,   \
                           *call##_end = (call) + (graph)->routines.items[r].call_count;           \
         (call) < call##_end; (call)++)

void call_graph_solve(struct call_graph *graph);
void call_graph_free(struct call_graph *graph);

#endif
