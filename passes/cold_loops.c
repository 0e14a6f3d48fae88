#include "passes/cold_loops.h"

#include "passes/cold_causes.h"
#include "passes/report.h"
#include "passes/sizes.h"
#include "profile/index_map.h"

#include <stdlib.h>

/* Each chain may cost a walk of the function, so further loops of one get just a reason. */
enum { MAX_TRACED = 200 };

static ARRAY(struct causes) remembered;
static struct index_map remembered_at, warned_at;

uint64_t *cold_loops_locate(const struct graph *graph)
{
    uint64_t *locations = allocate_zeroed(graph->loops.count + 1, sizeof *locations);
    int *lines = allocate_zeroed(graph->loops.count + 1, sizeof *lines);
    FOR_BLOCKS (b, graph) {
        int loop = graph->blocks.items[b].loop;
        if (loop == NONE || !block_exits_loop(graph, b))
            continue;
        uint64_t location = host->branch_location(graph->blocks.items[b].number);
        struct position position = host->position_of(location);
        /* Any other way out lies below the test of a `for` or `while`. */
        int line = b == graph->loops.items[loop].header ? 0 : position.line;
        if (position.file && (!locations[loop] || line < lines[loop])) {
            locations[loop] = location;
            lines[loop] = line;
        }
    }
    for (int l = 0; l < graph->loops.count; l++)
        if (!locations[l])
            locations[l] =
                host->block_location(graph->blocks.items[graph->loops.items[l].header].number);
    free(lines);
    return locations;
}

void cold_loops_remember(const struct graph *graph)
{
    uint64_t *locations = NULL;
    for (int l = 0, traced = 0; l < graph->loops.count && traced < MAX_TRACED; l++) {
        int header = graph->loops.items[l].header;
        if (!count_is_never(graph->blocks.items[header].count) || host->sizes->training().runs)
            continue;
        locations = locations ? locations : cold_loops_locate(graph);
        *index_map_at(&remembered_at, locations[l] + 1) = remembered.count;
        struct causes *causes = ARRAY_ADD(remembered);
        *causes = (struct causes){0};
        causes_find(causes, graph, header);
        traced++;
    }
    free(locations);
}

static void warn(uint64_t location, enum size_level level, const struct causes *causes)
{
    bool is_error = options.warn & WARN_ERROR;
    char *text = format_text("this loop is compiled for size, at level %s", size_level_name(level));
    host->warn(location, is_error, text);
    free(text);
    for (int i = 0; i < causes->all.count; i++)
        host->sizes->note(location, is_error, causes->all.items[i].location,
                          causes->all.items[i].text);
}

static void report(uint64_t location, enum size_level level, double weight,
                   const struct causes *causes)
{
    json_t *chain = json_array();
    for (int i = 0; i < causes->all.count; i++) {
        const struct cause *cause = &causes->all.items[i];
        struct position at = host->position_of(cause->location);
        json_array_append_new(chain,
                              at.file ? json_pack("{s:o,s:o,s:i}", "text", json_text(cause->text),
                                                  "file", json_text(at.file), "line", at.line)
                                      : json_pack("{s:o}", "text", json_text(cause->text)));
    }
    struct position position = host->position_of(location);
    report_add(json_pack("{s:s,s:o,s:o,s:i,s:i,s:f,s:o}", "cold_loop", size_level_name(level), "in",
                         json_text(host->function_symbol()), "file", json_text(position.file),
                         "line", position.line, "column", position.column, "weight", weight,
                         "causes", chain));
}

static void tell(const struct graph *graph, int loop, enum size_level level, uint64_t location,
                 bool traces)
{
    int header = graph->loops.items[loop].header;
    struct count count = graph->blocks.items[header].count;
    struct causes found = {0};
    const struct causes *causes = &found;
    if (traces)
        causes_find(&found, graph, header);
    else
        causes_add(&found, 0, format_text("%s", sizes_judge(graph, SCOPE_LOOP, loop).reason));
    int earlier = index_map_find(&remembered_at, location + 1);
    if (earlier != NONE && count_is_never(count) && remembered.items[earlier].is_complete)
        causes = &remembered.items[earlier];
    /* Inlining copies a loop. */
    if (options.warn & WARN_COLD && !++*index_map_at(&warned_at, location + 1))
        warn(location, level, causes);
    if (options.report)
        report(location, level,
               graph_is_measured(graph) ? count_to_double(count) : block_frequency(graph, header),
               causes);
    causes_free(&found);
}

void cold_loops_after_pass(struct watched *function, int pass)
{
    /* Not just the last one: with -fipa-pta, all functions are inlined before any goes on. */
    static struct index_map just_inlined;
    const struct graph *graph = &function->graph;
    int *flag = index_map_at(&just_inlined, (uintptr_t)function);
    bool is_due = *flag == true;
    *flag = pipeline_pass(pass)->role == ROLE_INLINES;
    uint64_t *locations = NULL;
    for (int l = 0, told = 0; is_due && l < graph->loops.count; l++) {
        enum size_level level = host->sizes->level(graph, SCOPE_LOOP, l);
        if (level == LEVEL_NO)
            continue;
        locations = locations ? locations : cold_loops_locate(graph);
        tell(graph, l, level, locations[l], told++ < MAX_TRACED);
    }
    free(locations);
}
