/* Taken once inlining is done. By then GCC knows which functions are cold, and the passes that copy
   and reshape loops, after which a line has no single count, are still to come. */
#include "passes/heat.h"

#include "passes/host_lines.h"
#include "passes/report.h"
#include "passes/sizes.h"
#include "predict/texts.h"
#include "profile/index_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A line of the source in one block. */
struct spot {
    int file, line, block;
    uintptr_t copy;
    double runs;
};

static ARRAY(struct spot) spots;
static struct index_map place_of_line;
static ARRAY(double) heats;

static uint64_t line_key(int file, int line)
{
    return (uint64_t)file << 32 | (uint32_t)line;
}

double heat_of_line(struct position position)
{
    int file = text_number(position.file);
    int place = file ? index_map_find(&place_of_line, line_key(file, position.line)) : NONE;
    return place == NONE ? 0 : heats.items[place];
}

static void remember(const struct spot *spot, double runs)
{
    int *place = index_map_at(&place_of_line, line_key(spot->file, spot->line));
    if (*place == NONE) {
        *place = heats.count;
        *ARRAY_ADD(heats) = 0;
    }
    heats.items[*place] = fmax(heats.items[*place], runs);
}

static void add_spot(void *context, struct position position, uintptr_t copy)
{
    struct spot *spot = context;
    bool same_file = spot->file && strcmp(text_of(spot->file), position.file) == 0;
    if (same_file && spot->line == position.line && spot->copy == copy)
        return;
    spot->file = same_file ? spot->file : text_number(position.file);
    spot->line = position.line;
    spot->copy = copy;
    if (spot->file && spot->line > 0)
        *ARRAY_ADD(spots) = *spot;
}

/* Of one copy of a line, the hottest spot comes first. */
static int by_line(const void *left, const void *right)
{
    const struct spot *a = left, *b = right;
    if (a->file != b->file || a->line != b->line)
        return a->file != b->file ? a->file - b->file : a->line - b->line;
    if (a->copy != b->copy)
        return a->copy < b->copy ? -1 : 1;
    return a->runs != b->runs ? (a->runs > b->runs ? -1 : 1) : a->block - b->block;
}

static json_t *place_in(json_t *texts, const char *text)
{
    size_t place = 0;
    while (place < json_array_size(texts) &&
           strcmp(json_string_value(json_array_get(texts, place)), text) != 0)
        place++;
    if (place == json_array_size(texts))
        json_array_append_new(texts, json_text(text));
    return json_integer((json_int_t)place);
}

/* Adds the line that starts at `first`, and gives the next one's start. Counts of copies add up;
   guesses, which are for one call, do not. */
static const struct spot *add_line(const struct graph *graph, const struct spot *first,
                                   bool measured, json_t *lines, json_t *reasons)
{
    const struct spot *spot = first, *hottest = first;
    double sum = 0;
    for (;
         spot < spots.items + spots.count && spot->file == first->file && spot->line == first->line;
         spot++) {
        sum += spot == first || spot->copy != spot[-1].copy ? spot->runs : 0;
        if (spot->runs > hottest->runs ||
            (spot->runs == hottest->runs && spot->block < hottest->block))
            hottest = spot;
    }
    double runs = measured ? sum : hottest->runs;
    remember(first, runs);
    json_t *line = json_array();
    json_array_append_new(line, json_integer(first->line));
    json_array_append_new(line, report_number(runs));
    if (host->sizes->level(graph, SCOPE_BLOCK, hottest->block) != LEVEL_NO) {
        struct verdict verdict = sizes_judge(graph, SCOPE_BLOCK, hottest->block);
        json_array_append_new(line, json_string(size_level_name(verdict.level)));
        json_array_append_new(line, place_in(reasons, verdict.reason));
    }
    json_array_append_new(lines, line);
    return spot;
}

void heat_after_pass(struct watched *function, int pass)
{
    const struct graph *graph = &function->graph;
    if (pipeline_pass(pass)->role != ROLE_INLINES)
        return;
    bool unrun = count_is_unrun(graph->blocks.items[GRAPH_ENTRY].count),
         measured = unrun || graph_is_measured(graph);
    struct spot spot = {0};
    spots.count = 0;
    FOR_BLOCKS (b, graph) {
        spot = (struct spot){.file = spot.file, .block = b};
        spot.runs = unrun      ? 0
                    : measured ? count_to_double(graph->blocks.items[b].count)
                               : block_frequency(graph, b);
        host->lines->list_lines(graph->blocks.items[b].number, add_spot, &spot);
    }
    if (!spots.count)
        return;
    qsort(spots.items, spots.count, sizeof *spots.items, by_line);
    for (const struct spot *next = spots.items, *end = next + spots.count; next < end;) {
        json_t *lines = json_array(), *reasons = json_array();
        int file = next->file;
        while (next < end && next->file == file)
            next = add_line(graph, next, measured, lines, reasons);
        report_add(json_pack("{s:o,s:o,s:o,s:b,s:o}", "heat", lines, "in",
                             json_text(host->function_symbol()), "file", json_text(text_of(file)),
                             "measured", measured, "reasons", reasons));
    }
}
