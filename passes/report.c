#include "passes/report.h"

#include "passes/heat.h"
#include "passes/incidents.h"
#include "passes/json_lines.h"
#include "passes/options.h"
#include "passes/report_path.h"
#include "passes/report_sources.h"
#include "predict/record.h"
#include "profile/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The file is kept here until the end, so that a compile that dies leaves nothing behind. */
static struct json_lines body;

/* They wait for their weight, since a hint may be lost before its line's heat is known. */
static ARRAY(struct lost_hint {
    struct position position;
    json_t *record;
}) lost_hints;

void report_add(json_t *record)
{
    report_sources_note(record);
    json_lines_add(&body, record);
}

json_t *report_number(double value)
{
    if (value >= 1000 || value == floor(value))
        return value < 1e18 ? json_integer(llround(value)) : json_real(fmin(value, 1e300));
    double unit = pow(10, 3 - floor(log10(value)));
    return value > 1e-100 ? json_real(round(value * unit) / unit) : json_integer(0);
}

void report_left_alone(const char *why)
{
    struct position home = host->function_position();
    report_add(json_pack("{s:s,s:o,s:o,s:i}", "left_alone", why, "in",
                         json_text(host->function_symbol()), "file", json_text(home.file), "line",
                         home.line));
}

void report_predictions(struct watched *function)
{
    const struct graph *graph = &function->graph;
    struct position home = host->function_position();
    bool measured = graph_is_measured(graph);
    char *name = host->function_name();
    report_add(json_pack(
        "{s:o,s:o,s:o,s:i,s:I}", "function", json_text(name), "symbol",
        json_text(host->function_symbol()), "file", json_text(home.file), "line", home.line,
        "entries", (json_int_t)(measured ? graph->blocks.items[GRAPH_ENTRY].count.value : 0)));
    free(name);
    FOR_BLOCKS (b, graph) {
        const struct branch *branch = watched_prediction(function, b);
        if (!branch)
            continue;
        struct arm *arms = branch_arms(&function->branches, branch), *arm = arms;
        FOR_SUCCS (e, graph, b)
            if (edge_is_ordinary(graph, e))
                arm++->count = measured ? count_to_double(edge_count(graph, e)) : 0;
        json_t *record = record_branch(branch, arms);
        struct position position = watched_branch_position(graph, b);
        if (position.file && (!home.file || strcmp(position.file, home.file) != 0))
            json_object_set_new_nocheck(record, "file", json_text(position.file));
        json_object_set_new_nocheck(record, "line",
                                    json_integer(position.file ? position.line : home.line));
        json_object_set_new_nocheck(record, "column",
                                    json_integer(position.file ? position.column : 0));
        report_add(record);
    }
}

static json_t *hint_record(const char *fate, struct position position, double hinted)
{
    return json_pack("{s:s,s:o,s:i,s:i,s:f}", "hint", fate, "file", json_text(position.file),
                     "line", position.line, "column", position.column, "hinted", hinted);
}

void report_lost_hint(struct position position, const struct followed *hint, enum ending ending,
                      const struct pass *pass, double rate)
{
    json_t *record = hint_record(ending_words[ending], position, hint->hinted);
    json_object_update_new(record,
                           json_pack("{s:o,s:o,s:b}", "by", json_text(pass->name), "in",
                                     json_text(host->function_symbol()), "planted", hint->planted));
    if (ending != ENDING_DROPPED)
        json_object_set_new(record, "rate", json_real(rate));
    *ARRAY_ADD(lost_hints) = (struct lost_hint){position, record};
}

void report_wrong_hint(struct position position, double hinted, double rare, double all)
{
    json_t *record = hint_record("contradicted", position, hinted);
    json_object_update_new(
        record, json_pack("{s:f,s:I}", "rate", rare / all, "executions", (json_int_t)(all + 0.5)));
    report_add(record);
}

static void add_lost_hints(void)
{
    for (int i = 0; i < lost_hints.count; i++) {
        const struct lost_hint *hint = &lost_hints.items[i];
        json_object_set_new(hint->record, "weight", report_number(heat_of_line(hint->position)));
        report_add(hint->record);
    }
}

static void add_pass(struct json_lines *text, int order)
{
    const struct pass *pass = pipeline_pass(order);
    json_t *found = json_object();
    for (int fault = 0; fault < FAULT_COUNT; fault++)
        if (pass->found[fault])
            json_object_set_new(found, fault_headings[fault], json_integer(pass->found[fault]));
    json_t *record =
        json_pack("{s:o,s:i,s:o,s:f,s:I}", "pass", json_text(pass->name), "order", order, "found",
                  found, "weight", pass->weight, "repaired", (json_int_t)pass->repaired);
    if (options.costs)
        json_object_update_new(
            record, json_pack("{s:f,s:f}", "size", pass->change.size, "time", pass->change.time));
    json_lines_add(text, record);
}

char *report_write(const struct unit *unit)
{
    static const char *const stages[] = {"compile", "compile-for-link", "link", "partition"};
    char *folder = getcwd(NULL, 0), *problem = folder
                                                   ? folder_make(options.report)
                                                   : format_text("cannot find the working folder");
    if (problem) {
        free(folder);
        return problem;
    }
    add_lost_hints();
    incidents_finish();
    struct json_lines text = {0};
    json_lines_add(&text, json_pack("{s:s,s:i,s:o,s:o,s:s,s:s,s:b}", "format", REPORT_FORMAT,
                                    "version", REPORT_VERSION, "source", json_text(unit->source),
                                    "folder", json_text(folder), "stage", stages[unit->stage],
                                    "gcc", unit->compiler_version, "observed", options.observe));
    json_lines_add(&text, record_schema());
    json_lines_add(&text, report_sources(unit));
    json_lines_join(&text, &body);
    for (int i = 0; i < pipeline_length(); i++)
        if (pipeline_has_row(pipeline_pass(i)))
            add_pass(&text, i);
    json_lines_add(&text, json_pack("{s:b}", "end", true));
    char *path = report_path_claim(unit, folder);
    problem = file_replace(path, text.bytes, text.size);
    free(path);
    free(text.bytes);
    free(folder);
    return problem;
}
