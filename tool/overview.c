/* Most of a report's bytes are branches, heat and pictures, and parsing is ten times as slow as
   reading. So a line is parsed only if its kind, or one number in it, shows that it can matter. */
#include "tool/overview.h"

#include "predict/texts.h"
#include "profile/graph.h"
#include "tool/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Of predictions and of calls, which every build has many of. */
enum { RANKED_KEPT = 500 };

struct reader {
    struct overview *overview;
    /* By kind: the weight that a finding must exceed to be kept. */
    double floor[KIND_COUNT];

    /* Of the report in hand. Its passes wait until it is known to be whole. */
    json_t *head, *passes;
    struct report_line function;

    /* Of the folder in hand. */
    int awaiting_link;
    time_t last_compile, last_link;
};

static void add(struct reader *reader, struct finding finding, const json_t *record)
{
    struct overview *overview = reader->overview;
    if (!overview->shows_system && sources_is_system(&overview->sources, finding.file))
        overview->totals.hidden += kind_is_problem(finding.kind);
    else if (finding_word(&finding, &overview->findings, reader->head, record) &&
             finding.weight > reader->floor[finding.kind])
        *ARRAY_ADD(overview->findings.of[finding.kind]) = finding;
}

static void add_kind(struct reader *reader, enum finding_kind kind, const json_t *record)
{
    add(reader, finding_at(kind, reader->head, record), record);
}

static void read_sources(struct reader *reader, json_t *record)
{
    struct overview *overview = reader->overview;
    const char *name, *unit = basename(member_text(reader->head, "source"));
    json_t *value;
    size_t i;
    json_array_foreach (json_object_get(record, "system"), i, value)
        if (json_is_string(value))
            sources_at(&overview->sources,
                       report_absolute_path(reader->head, json_string_value(value)))
                ->is_system = true;
    json_object_foreach (json_object_get(record, "sources"), name, value) {
        struct source_file *source =
            sources_at(&overview->sources, report_absolute_path(reader->head, name));
        source->is_own = true;
        if (!json_is_string(value) || source_matches(source, json_string_value(value)))
            continue;
        char *message = format_text("%s since %s was compiled",
                                    source->digest ? "changed" : "gone or unreadable", unit);
        *ARRAY_ADD(overview->findings.of[KIND_CHANGED]) =
            (struct finding){.kind = KIND_CHANGED,
                             .file = source->file,
                             .subject = text_number(unit),
                             .message = text_number(message)};
        free(message);
    }
}

static void read_branch(struct reader *reader, json_t *record)
{
    json_t *function = reader->function.text ? json_loads(reader->function.text, 0, NULL) : NULL;
    if (!json_object_get(record, "file"))
        json_object_set(record, "file", json_object_get(function, "file"));
    json_object_set(record, "in", json_object_get(function, "symbol"));
    add_kind(reader, KIND_MISPREDICTION, record);
    json_decref(function);
}

static void read_hint(struct reader *reader, json_t *record)
{
    bool wrong = strcmp(member_text(record, "hint"), "contradicted") == 0;
    add_kind(reader, wrong ? KIND_WRONG_HINT : KIND_LOST_HINT, record);
}

static void read_damage(struct reader *reader, json_t *record)
{
    if (member_int(record, "left") > 0)
        add_kind(reader, KIND_DAMAGE, record);
}

static void read_cold_loop(struct reader *reader, json_t *record)
{
    add_kind(reader, KIND_COLD_LOOP, record);
}

static void read_call(struct reader *reader, json_t *record)
{
    add_kind(reader, KIND_OPAQUE_CALL, record);
}

static void read_left_alone(struct reader *reader, json_t *record)
{
    add_kind(reader, KIND_LEFT_ALONE, record);
}

static void read_match(struct reader *reader, json_t *record)
{
    static const char *const states[] = {MATCH_STATES};
    struct totals *totals = &reader->overview->totals;
    int state = 0;
    while (state < MATCH_COUNT && strcmp(member_text(record, "portable"), states[state]) != 0)
        state++;
    if (state == MATCH_COUNT)
        return;
    totals->matches[state]++;
    if (state == MATCH_UNRUN)
        return;
    totals->branches += member_int(record, "branches");
    totals->matched += member_int(record, "matched");
    if (state != MATCH_EXACT)
        add_kind(reader, KIND_UNMATCHED, record);
}

static void read_pass(struct reader *reader, json_t *record)
{
    json_array_append(reader->passes, record);
}

typedef void read_function(struct reader *reader, json_t *record);

/* What reads the line, or null if it need not be parsed. */
static read_function *reader_of(struct reader *reader, const struct report_line *line)
{
    static const struct {
        const char *kind;
        read_function *read;
    } always[] = {{"pass", read_pass},      {"cold_loop", read_cold_loop},
                  {"portable", read_match}, {"left_alone", read_left_alone},
                  {"hint", read_hint},      {"sources", read_sources}};
    struct totals *totals = &reader->overview->totals;
    if (report_line_is(line, "runs")) {
        double runs = report_line_peek(line, "\"runs\":");
        totals->has_feedback |= runs > 0;
        return runs > fmax(reader->floor[KIND_MISPREDICTION], 0) ? read_branch : NULL;
    }
    if (report_line_is(line, "function")) {
        totals->functions++;
        totals->has_feedback |= report_line_peek(line, "\"entries\":") > 0;
        reader->function = *line;
        return NULL;
    }
    if (report_line_is(line, "damage"))
        return report_line_peek(line, "\"left\":") > 0 ? read_damage : NULL;
    if (report_line_is(line, "opaque_call"))
        return report_line_peek(line, "\"weight\":") > reader->floor[KIND_OPAQUE_CALL] ? read_call
                                                                                       : NULL;
    for (size_t i = 0; i < sizeof always / sizeof *always; i++)
        if (report_line_is(line, always[i].kind))
            return always[i].read;
    return NULL;
}

static char *read_line(void *context, const struct report_line *line)
{
    struct reader *reader = context;
    if (!reader->head)
        reader->head = json_incref((json_t *)line->head);
    read_function *read = reader_of(reader, line);
    json_t *record = NULL;
    char *cause = read ? report_line_parse(line, &record) : NULL;
    if (record)
        read(reader, record);
    json_decref(record);
    return cause;
}

static void add_unit(struct reader *reader, const char *path)
{
    struct overview *overview = reader->overview;
    const char *stage = member_text(reader->head, "stage");
    struct stat status;
    time_t written = stat(path, &status) == 0 ? status.st_mtime : 0;
    if (strncmp(stage, "compile", strlen("compile")) == 0) {
        overview->totals.units++;
        overview->totals.observed += json_is_true(json_object_get(reader->head, "observed"));
        sources_at(&overview->sources,
                   report_absolute_path(reader->head, member_text(reader->head, "source")))
            ->is_main = true;
    } else {
        overview->totals.links += strcmp(stage, "link") == 0;
        reader->last_link = written > reader->last_link ? written : reader->last_link;
    }
    if (strcmp(stage, "compile-for-link") == 0) {
        reader->awaiting_link++;
        reader->last_compile = written > reader->last_compile ? written : reader->last_compile;
    }
    int compiler = text_number(member_text(reader->head, "gcc")), known = 0;
    while (known < overview->compilers.count && overview->compilers.items[known] != compiler)
        known++;
    if (known == overview->compilers.count)
        *ARRAY_ADD(overview->compilers) = compiler;
    for (size_t i = 0; i < json_array_size(reader->passes); i++)
        pass_sums_add(&overview->passes, json_array_get(reader->passes, i));
}

static bool load_file(struct reader *reader, const char *path)
{
    struct overview *overview = reader->overview;
    struct totals totals = overview->totals;
    int counts[KIND_COUNT];
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if ((kind == KIND_MISPREDICTION || kind == KIND_OPAQUE_CALL) &&
            overview->findings.of[kind].count > 2 * RANKED_KEPT)
            reader->floor[kind] = findings_trim(&overview->findings, kind, RANKED_KEPT);
        counts[kind] = overview->findings.of[kind].count;
    }
    reader->function.text = NULL;
    char *problem = report_file_read(path, read_line, reader);
    if (problem) {
        overview->totals = totals;
        for (int kind = 0; kind < KIND_COUNT; kind++)
            overview->findings.of[kind].count = counts[kind];
        *ARRAY_ADD(overview->damaged) = text_number(problem);
    } else {
        add_unit(reader, path);
    }
    json_array_clear(reader->passes);
    json_decref(reader->head);
    reader->head = NULL;
    return terminal_complain(problem) == EXIT_SUCCESS;
}

/* A second's grace is for folders that were copied. */
static void close_folder(struct reader *reader, const char *path)
{
    if (reader->awaiting_link && reader->last_link + 1 < reader->last_compile) {
        char *folder = format_text("%.*s", report_folder_length(path), path);
        char *message = format_text(
            "%s has %d unit%s compiled with -flto, and no later link: the link line needs -fplugin "
            "and its arguments too, or nothing is checked or repaired from inlining on",
            folder, reader->awaiting_link, reader->awaiting_link == 1 ? "" : "s");
        *ARRAY_ADD(reader->overview->findings.of[KIND_UNLINKED]) = (struct finding){
            .kind = KIND_UNLINKED, .subject = text_number(folder), .message = text_number(message)};
        free(message);
        free(folder);
    }
    reader->awaiting_link = 0;
    reader->last_compile = reader->last_link = 0;
}

void overview_load(struct overview *overview, struct report_paths *paths)
{
    struct reader reader = {.overview = overview, .passes = json_array()};
    int count = paths->all.count;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        reader.floor[kind] = kind == KIND_OPAQUE_CALL ? 0 : -1;
    paths->all.count = 0;
    for (int i = 0; i < count; i++) {
        char *path = paths->all.items[i];
        bool is_whole = load_file(&reader, path);
        if (i + 1 == count || !report_folders_equal(path, paths->all.items[i + 1]))
            close_folder(&reader, path);
        if (is_whole)
            paths->all.items[paths->all.count++] = path;
        else
            free(path);
        terminal_progress("reading reports", i + 1, count);
    }
    findings_rank(&overview->findings, overview->totals.has_feedback);
    for (int kind = KIND_MISPREDICTION; kind <= KIND_OPAQUE_CALL; kind++)
        if (overview->findings.of[kind].count > RANKED_KEPT)
            overview->findings.of[kind].count = RANKED_KEPT;
    pass_sums_rank(&overview->passes);
    if (!overview->sources.root)
        sources_choose_root(&overview->sources);
    json_decref(reader.passes);
}

void overview_free(struct overview *overview)
{
    pass_sums_free(&overview->passes);
    free(overview->compilers.items);
    free(overview->damaged.items);
    findings_free(&overview->findings);
    sources_free(&overview->sources);
}
