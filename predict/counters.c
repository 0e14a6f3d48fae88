#include "predict/counters.h"

#include "predict/evaluate.h"

static enum motion classify(const struct summary *summary, struct counter *counter)
{
    int64_t low, high;
    if (value_root(summary, counter->next, false) == counter->value &&
        value_given(summary, counter->next, counter->value, 64, &low) &&
        value_given(summary, counter->next, counter->value, 96, &high)) {
        if ((uint64_t)high - (uint64_t)low != 32)
            return MOTION_scaled;
        counter->step = (int64_t)((uint64_t)low - 64);
        return counter->step > 0 ? MOTION_up : MOTION_down;
    }
    const struct statement *step = definition(summary, value_stripped(summary, counter->next));
    for (int i = 0; step && i < step->operand_count && i < 2; i++) {
        if (value_stripped(summary, operand(summary, step, i)) != counter->value)
            continue;
        if (step->operation == OP_ADD || step->operation == OP_SUBTRACT)
            return MOTION_stepped;
        if (step->operation == OP_LOAD || step->operation == OP_CALL)
            return MOTION_chased;
    }
    return step && step->operation == OP_LOAD ? MOTION_scanned : MOTION_carried;
}

struct counter counter_behind(const struct shape *shape, int value)
{
    const struct graph *graph = shape->graph;
    struct counter counter = {MOTION_none, value_root(shape->summary, value, false), NONE, NONE, 0};
    const struct statement *phi = defined_by(shape->summary, counter.value, OP_PHI);
    if (!phi || !shape_is_header(shape, phi->block) || phi->operand_count > 8)
        return (struct counter){0};
    int l = graph->blocks.items[phi->block].loop, i = 0;
    FOR_PREDS (e, graph, phi->block) {
        int input = operand(shape->summary, phi, i++);
        int *end = loop_contains(graph, l, edge_source(graph, e)) ? &counter.next : &counter.start;
        *end = *end == NONE || *end == input ? input : NO_VALUE;
    }
    if (counter.start == NONE || counter.next == NONE)
        return (struct counter){0};
    counter.motion = classify(shape->summary, &counter);
    return counter;
}

static bool is_fixed(const struct shape *shape, int value, int loop)
{
    const struct statement *statement =
        definition(shape->summary, value_root(shape->summary, value, false));
    return !statement || !loop_contains(shape->graph, loop, statement->block);
}

/* The motion of an address, or of another value that two inputs make up. */
static enum motion motion_within(const struct shape *shape, int value, int loop, int depth)
{
    if (is_fixed(shape, value, loop))
        return MOTION_fixed;
    struct counter counter = counter_behind(shape, value);
    if (counter.motion != MOTION_none)
        return counter.motion;
    const struct statement *statement =
        definition(shape->summary, value_root(shape->summary, value, false));
    enum operation op = statement->operation;
    if (depth == 0 || op == OP_PHI || op == OP_CALL || op == OP_OTHER)
        return MOTION_varying;
    enum motion first =
        motion_within(shape, operand(shape->summary, statement, 0), loop, depth - 1);
    enum motion second =
        motion_within(shape, operand(shape->summary, statement, 1), loop, depth - 1);
    enum motion motion = first > second ? first : second;
    if (op != OP_LOAD)
        return motion;
    return motion <= MOTION_reloaded  ? MOTION_reloaded
           : motion == MOTION_chased  ? MOTION_chased
           : motion == MOTION_varying ? MOTION_varying
                                      : MOTION_scanned;
}

enum motion value_motion(const struct shape *shape, int value, int loop)
{
    return loop == NONE ? MOTION_none : motion_within(shape, value, loop, 3);
}

bool branch_tests_counter(const struct shape *shape, int block)
{
    const struct statement *branch = ending(shape->summary, block, OP_BRANCH);
    for (int i = 0; branch && i < 2; i++) {
        enum motion motion = counter_behind(shape, operand(shape->summary, branch, i)).motion;
        if (IS_COUNTER(motion))
            return true;
    }
    return false;
}

/* Runs the counter for up to `trips` trips. Returns how many took the edge, or NONE; with
   `stop`, ends at the first that does and returns its number. */
static int simulate(const struct shape *shape, int e, int trips, bool stop)
{
    const struct summary *summary = shape->summary;
    int block = edge_source(shape->graph, e), taken = 0;
    struct counter counter = counter_behind(shape, decision_root(summary, block, false));
    if (counter.motion < MOTION_up || counter.motion > MOTION_scaled ||
        !is_integer(summary, counter.start) || !ending(summary, block, OP_BRANCH))
        return NONE;
    if (shape->graph->blocks.items[definition(summary, counter.value)->block].loop !=
        shape->graph->blocks.items[block].loop)
        return NONE;
    int64_t now = summary->values.items[counter.start].constant;
    for (int trip = 1; trip <= trips; trip++) {
        int chosen = edge_given(shape->graph, summary, block, counter.value, now);
        if (chosen == NONE || !value_given(summary, counter.next, counter.value, now, &now))
            return NONE;
        if (chosen == e && stop)
            return trip;
        taken += chosen == e;
    }
    return stop ? trips : taken;
}

int counter_trips_until(const struct shape *shape, int e)
{
    int trips = simulate(shape, e, MAX_PREDICTED_TRIPS, true);
    return trips == NONE ? 0 : trips;
}

int counter_trips_taking(const struct shape *shape, int e, int trips)
{
    return simulate(shape, e, trips, false);
}
