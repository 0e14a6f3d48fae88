/* Reads Callgrind's output: how often each instruction ran, and where control went from it. */
#ifndef ODDS_TOOL_CALLGRIND_H
#define ODDS_TOOL_CALLGRIND_H

#include "profile/memory.h"

#include <stdint.h>
#include <stdio.h>

#define CALLGRIND_COMMAND "valgrind --tool=callgrind --dump-instr=yes --collect-jumps=yes"

enum trace_event_kind {
    TRACE_EXECUTED,
    TRACE_BRANCHED, /* a conditional jump was taken */
    TRACE_JUMPED,
    TRACE_CALLED, /* also any jump to the start of a symbol, such as a function's cold part */
};

struct trace_event {
    uint64_t address;
    uint64_t target; /* 0 for TRACE_EXECUTED */
    uint64_t count;
    enum trace_event_kind kind;
};

/* An executable or shared library. Addresses are the file's own, wherever it was loaded.
   Events are in the order read, and several may describe one instruction. */
struct traced_object {
    char *path;
    ARRAY(struct trace_event) events;
};

struct trace {
    ARRAY(struct traced_object) objects;
};

/* Fills an all-zero trace from every part of the file. Gives NULL, or an allocated complaint that
   starts with `name`. Either way the trace is the caller's to free. */
char *callgrind_read(FILE *file, const char *name, struct trace *trace);
void trace_free(struct trace *trace);

#endif
