#include "tool/recordings.h"

#include "predict/record.h"
#include "predict/texts.h"
#include "profile/index_map.h"
#include "tool/terminal.h"

#include <stdlib.h>
#include <string.h>

struct loader {
    struct recordings *recordings;
    bool all;
    /* Most files share their schema, so the last one is kept with its text. */
    struct schema schema;
    char *schema_text;
    bool is_missing[BRANCH_FACT_COUNT + ARM_FACT_COUNT];
    /* Within the program: the branch that each key was first seen as. */
    struct index_map seen;
    /* By branch of the file in hand. */
    ARRAY(uint64_t) keys;

    /* The function in hand. Its line is parsed, and then dropped, once a branch needs it. */
    struct report_line function_line;
    int ordinal;
    struct origin function;
    uint64_t function_key;
};

double branch_runs(const struct branches *branches, const struct branch *branch)
{
    double runs = 0;
    for (int i = 0; i < branch->facts.arms; i++)
        runs += branch_arms(branches, branch)[i].count;
    return runs;
}

/* A rule or model that tests such a fact would otherwise be scored on zeroes unawares. */
static void note_missing_facts(struct loader *loader)
{
    const struct schema *schema = &loader->schema;
    bool stored[BRANCH_FACT_COUNT + ARM_FACT_COUNT] = {0};
    for (int i = 0; i < schema->branch_columns + schema->arm_columns; i++)
        if (schema->columns[i].fact != NONE)
            stored[schema->columns[i].fact + (i < schema->branch_columns ? 0 : BRANCH_FACT_COUNT)] =
                true;
    for (int i = 0; i < BRANCH_FACT_COUNT + ARM_FACT_COUNT; i++)
        loader->is_missing[i] |= !stored[i];
}

static void mention_missing_facts(const struct loader *loader, const char *folder)
{
    char *names = NULL;
    for (int i = 0; i < BRANCH_FACT_COUNT + ARM_FACT_COUNT; i++)
        if (loader->is_missing[i])
            append_text(&names, "%s%s", names ? ", " : "", facts[i].name);
    if (names)
        terminal_complain(format_text(
            "reports in %s lack these facts, which read as 0 until they are recorded again: %s",
            folder, names));
    free(names);
}

static struct origin origin_of(const json_t *head, const json_t *record, struct origin function)
{
    struct origin origin = function;
    origin.line = member_int(record, "line");
    origin.column = member_int(record, "column");
    if (json_object_get(record, "file"))
        origin.file = report_absolute_path(head, member_text(record, "file"));
    return origin;
}

static char *read_function(struct loader *loader)
{
    struct report_line *line = &loader->function_line;
    json_t *record;
    char *cause = report_line_parse(line, &record);
    line->text = NULL;
    if (cause) {
        char *explained = format_text("in its function, on line %d: %s", line->number, cause);
        free(cause);
        return explained;
    }
    struct origin *function = &loader->function;
    *function = origin_of(line->head, record, *function);
    function->function = text_number(member_text(record, "function"));
    loader->function_key = hash_text(hash_word(function->file, (uint64_t)function->line << 32),
                                     member_text(record, "symbol"));
    json_decref(record);
    return NULL;
}

static char *read_branch(struct loader *loader, const struct report_line *line)
{
    json_t *record;
    char *cause = loader->function_line.text ? read_function(loader) : NULL;
    if (cause || (cause = report_line_parse(line, &record)))
        return cause;
    const char *problem =
        record_read_branch(record, &loader->schema, &loader->recordings->branches);
    if (!problem) {
        struct origin origin = origin_of(line->head, record, loader->function);
        uint64_t place = (uint64_t)origin.line << 32 | (uint64_t)origin.column;
        *ARRAY_ADD(loader->recordings->origins) = origin;
        *ARRAY_ADD(loader->keys) =
            hash_word(hash_word(loader->function_key, place), loader->ordinal++) | 1;
    }
    json_decref(record);
    return problem ? format_text("%s", problem) : NULL;
}

static char *read_schema(struct loader *loader, const struct report_line *line)
{
    if (loader->schema_text && strcmp(line->text, loader->schema_text) == 0)
        return NULL;
    json_t *record;
    char *cause = report_line_parse(line, &record);
    if (cause)
        return cause;
    const char *problem = record_read_schema(record, &loader->schema);
    json_decref(record);
    free(loader->schema_text);
    loader->schema_text = problem ? NULL : format_text("%s", line->text);
    if (problem)
        return format_text("%s", problem);
    note_missing_facts(loader);
    return NULL;
}

static char *read_line(void *context, const struct report_line *line)
{
    static const char never_ran[] = "{\"runs\":0,";
    struct loader *loader = context;
    if (line->place == 2)
        return read_schema(loader, line);
    if (report_line_is(line, "function")) {
        loader->function_line = *line;
        loader->ordinal = 0;
    } else if (report_line_is(line, "runs")) {
        if (loader->all || strncmp(line->text, never_ran, strlen(never_ran)) != 0)
            return read_branch(loader, line);
        loader->ordinal++;
    }
    return NULL;
}

/* Folds the file's branches into those seen before, and closes the gaps. */
static void merge(struct loader *loader, int first_branch, int first_arm)
{
    struct recordings *recordings = loader->recordings;
    struct branches *branches = &recordings->branches;
    int kept = first_branch, kept_arms = first_arm;
    for (int i = first_branch; i < branches->all.count; i++) {
        struct branch branch = branches->all.items[i];
        const struct arm *arms = branch_arms(branches, &branch);
        int *earlier = index_map_at(
            &loader->seen, hash_word(loader->keys.items[i - first_branch], branch.facts.arms) | 1);
        if (*earlier != NONE && branches->all.items[*earlier].facts.arms == branch.facts.arms) {
            for (int arm = 0; arm < branch.facts.arms; arm++)
                branch_arms(branches, &branches->all.items[*earlier])[arm].count += arms[arm].count;
            continue;
        }
        memmove(branches->arms.items + kept_arms, arms, branch.facts.arms * sizeof *arms);
        branch.first_arm = kept_arms;
        kept_arms += branch.facts.arms;
        recordings->origins.items[kept] = recordings->origins.items[i];
        branches->all.items[ *earlier = kept++] = branch;
    }
    branches->all.count = recordings->origins.count = kept;
    branches->arms.count = kept_arms;
}

static void load_file(struct loader *loader, const char *path)
{
    struct recordings *recordings = loader->recordings;
    struct branches *branches = &recordings->branches;
    int first_branch = branches->all.count, first_arm = branches->arms.count;
    loader->keys.count = 0;
    loader->function_line.text = NULL;
    char *problem = report_file_read(path, read_line, loader);
    if (problem) {
        terminal_complain(problem);
        recordings->damaged++;
        branches->all.count = first_branch;
    }
    merge(loader, first_branch, first_arm);
}

/* Loads the next report and the others in its folder. Gives the one after them. */
static int load_program(struct loader *loader, const struct report_paths *paths, int next)
{
    struct recordings *recordings = loader->recordings;
    const char *first = paths->all.items[next];
    struct recorded_program program = {.name =
                                           format_text("%.*s", report_folder_length(first), first),
                                       .first_branch = recordings->branches.all.count};
    while (next < paths->all.count && report_folders_equal(first, paths->all.items[next])) {
        load_file(loader, paths->all.items[next++]);
        terminal_progress("reading branches", next, paths->all.count);
    }
    index_map_free(&loader->seen);
    program.branch_count = recordings->branches.all.count - program.first_branch;
    for (int i = 0; i < program.branch_count; i++)
        program.runs += branch_runs(&recordings->branches,
                                    &recordings->branches.all.items[program.first_branch + i]);
    *ARRAY_ADD(recordings->programs) = program;
    return next;
}

void recordings_load_paths(struct recordings *recordings, const struct report_paths *paths,
                           const char *folder, bool all)
{
    struct loader loader = {.recordings = recordings, .all = all};
    for (int next = 0; next < paths->all.count;)
        next = load_program(&loader, paths, next);
    if (folder)
        mention_missing_facts(&loader, folder);
    schema_free(&loader.schema);
    free(loader.schema_text);
    free(loader.keys.items);
}

char *recordings_load(struct recordings *recordings, const char *folder, bool all)
{
    struct report_paths paths = {0};
    char *problem = report_files_list(&paths, folder);
    if (!problem)
        recordings_load_paths(recordings, &paths, folder, all);
    report_paths_free(&paths);
    return problem;
}

char *recordings_load_runs(struct recordings *recordings, char *const *folders, int count)
{
    for (int i = 0; i < count; i++) {
        char *problem = recordings_load(recordings, folders[i], false);
        if (problem)
            return problem;
    }
    int ran = 0;
    for (int i = 0; i < recordings->programs.count; i++)
        ran += recordings->programs.items[i].runs > 0;
    if (!ran)
        return format_text(
            "no recorded branch ran; build with -fprofile-generate, run the program, "
            "then compile with -fprofile-use and -fplugin-arg-odds-report=DIR");
    for (int i = 0; i < recordings->programs.count; i++)
        if (recordings->programs.items[i].runs == 0)
            terminal_complain(format_text("%s is left out: none of its recorded branches ran",
                                          recordings->programs.items[i].name));
    return NULL;
}

void recordings_free(struct recordings *recordings)
{
    for (int i = 0; i < recordings->programs.count; i++)
        free(recordings->programs.items[i].name);
    free(recordings->programs.items);
    free(recordings->branches.all.items);
    free(recordings->branches.arms.items);
    free(recordings->origins.items);
}
