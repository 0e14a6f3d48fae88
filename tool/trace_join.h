/* Joins a jump map with a trace: what was predicted of each jump, and what it did. */
#ifndef ODDS_TOOL_TRACE_JOIN_H
#define ODDS_TOOL_TRACE_JOIN_H

#include "profile/jump_map.h"
#include "tool/callgrind.h"
#include "tool/x86_jump.h"

struct traced_jump {
    struct mapped_jump predicted;
    uint64_t address; /* known only if the jump ran */
    uint64_t executions;
    uint64_t taken;
};

struct traced_jumps {
    ARRAY(struct traced_jump) mapped; /* in address order, whether they ran or not */
    uint64_t unmapped_executions;     /* of the conditional jumps that have no record */
};

/* Fills all-zero `jumps`. Gives NULL, or the allocated reason why the two cannot be scored. */
char *trace_join(const mapped_jumps *map, const struct code *code,
                 const struct traced_object *object, struct traced_jumps *jumps);

#endif
