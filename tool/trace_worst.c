#include "tool/trace_worst.h"

#include "tool/order.h"
#include "tool/trace_figures.h"

#include <stdlib.h>
#include <string.h>

static int by_address(const struct scored_line *a, const struct scored_line *b)
{
    return ORDER(a->worst_jump->address, b->worst_jump->address);
}

static int by_line(const struct scored_line *a, const struct scored_line *b)
{
    if (a->place.file && b->place.file) {
        int order = ORDER(a->place.line, b->place.line);
        return order ? order : strcmp(a->place.file, b->place.file);
    }
    int order = ORDER(!a->place.file, !b->place.file);
    return order ? order : by_address(a, b);
}

static int worst_first(const void *left, const void *right)
{
    const struct scored_line *a = left, *b = right;
    int order = ORDER(b->weighted_error, a->weighted_error);
    return order ? order : by_address(a, b);
}

static int by_line_then_worst_first(const void *left, const void *right)
{
    int order = by_line(left, right);
    return order ? order : worst_first(left, right);
}

static void merge_equal_lines(scored_lines *lines)
{
    qsort(lines->items, lines->count, sizeof *lines->items, by_line_then_worst_first);
    struct scored_line *kept = lines->items;
    for (int i = 1; i < lines->count; i++) {
        const struct scored_line *line = &lines->items[i];
        if (by_line(kept, line)) {
            *++kept = *line;
        } else {
            kept->jumps++;
            kept->executions += line->executions;
            kept->weighted_error += line->weighted_error;
        }
    }
    lines->count = (int)(kept - lines->items) + 1;
}

scored_lines trace_worst_lines(const struct traced_jumps *jumps, const struct program *program,
                               int limit)
{
    scored_lines lines = {0};
    for (int i = 0; i < jumps->mapped.count && limit > 0; i++) {
        const struct traced_jump *jump = &jumps->mapped.items[i];
        if (jump->executions)
            *ARRAY_ADD(lines) = (struct scored_line){
                .place = program_locate(program, jump->address),
                .worst_jump = jump,
                .jumps = 1,
                .executions = jump->executions,
                .weighted_error = jump_weighted_error(jump),
            };
    }
    if (!lines.count)
        return lines;
    merge_equal_lines(&lines);
    qsort(lines.items, lines.count, sizeof *lines.items, worst_first);
    if (lines.count > limit)
        lines.count = limit;
    return lines;
}
