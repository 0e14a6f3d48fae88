#include "tool/trace_join.h"

#include "tool/order.h"

#include <inttypes.h>
#include <stdlib.h>

/* Gold keeps the records of code it discards, with section offsets for addresses. One of those
   can match a live jump by chance, so a function's records stand or fall together. */
static void add_live_records(const mapped_jumps *map, const struct code *code,
                             struct traced_jumps *jumps)
{
    for (int next = 0; next < map->count;) {
        uint64_t function = map->items[next].function;
        int before = jumps->mapped.count;
        bool live = true;
        for (; next < map->count && map->items[next].function == function; next++) {
            const struct mapped_jump *record = &map->items[next];
            live &= x86_has_jump(code, (struct x86_jump){record->end, record->target});
            *ARRAY_ADD(jumps->mapped) = (struct traced_jump){.predicted = *record};
        }
        if (!live)
            jumps->mapped.count = before;
    }
}

static int by_end(const void *left, const void *right)
{
    const struct traced_jump *a = left, *b = right;
    return ORDER(a->predicted.end, b->predicted.end);
}

static int by_end_then_prediction(const void *left, const void *right)
{
    const struct mapped_jump *a = &((const struct traced_jump *)left)->predicted;
    const struct mapped_jump *b = &((const struct traced_jump *)right)->predicted;
    int order = by_end(left, right);
    order = order ? order : ORDER(a->probability, b->probability);
    return order ? order : ORDER(a->frequency, b->frequency);
}

/* A linker that folds identical functions leaves several records for one jump. */
static void sort_without_repeats(struct traced_jumps *jumps)
{
    struct traced_jump *items = jumps->mapped.items;
    qsort(items, jumps->mapped.count, sizeof *items, by_end_then_prediction);
    int kept = 1;
    for (int i = 1; i < jumps->mapped.count; i++)
        if (by_end(&items[i], &items[kept - 1]))
            items[kept++] = items[i];
    jumps->mapped.count = kept;
}

static void count_event(const struct trace_event *event, const struct code *code,
                        struct traced_jumps *jumps)
{
    struct x86_jump decoded;
    if (!x86_decode_jump(code, event->address, &decoded))
        return;
    struct traced_jump key = {.predicted.end = decoded.end};
    struct traced_jump *jump =
        bsearch(&key, jumps->mapped.items, jumps->mapped.count, sizeof key, by_end);

    /* Executions come from instruction counts, since a jump never taken has no line of its own. */
    if (event->kind != TRACE_EXECUTED) {
        if (jump && event->target == decoded.target)
            jump->taken += event->count;
    } else if (jump) {
        jump->address = event->address;
        jump->executions += event->count;
    } else {
        jumps->unmapped_executions += event->count;
    }
}

static char *check_counts(const struct traced_jumps *jumps)
{
    bool any_ran = false;
    for (int i = 0; i < jumps->mapped.count; i++) {
        const struct traced_jump *jump = &jumps->mapped.items[i];
        if (jump->taken > jump->executions)
            return format_text("the jump before 0x%" PRIx64 " is taken %" PRIu64
                               " times in %" PRIu64 " executions",
                               jump->predicted.end, jump->taken, jump->executions);
        any_ran |= jump->executions > 0;
    }
    return any_ran ? NULL : format_text("none of the jumps in the map ran");
}

char *trace_join(const mapped_jumps *map, const struct code *code,
                 const struct traced_object *object, struct traced_jumps *jumps)
{
    add_live_records(map, code, jumps);
    if (!jumps->mapped.count)
        return format_text("the map describes no jump of the .text section");
    sort_without_repeats(jumps);
    for (int i = 0; i < object->events.count; i++)
        count_event(&object->events.items[i], code, jumps);
    return check_counts(jumps);
}
