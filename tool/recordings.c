#include "tool/recordings.h"

#include "predict/record.h"
#include "predict/texts.h"
#include "profile/files.h"
#include "profile/index_map.h"
#include "tool/terminal.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

#define MAX_REPORT_SIZE ((size_t)4 << 30)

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

    int folder, ordinal;
    struct origin function;
    uint64_t function_key;
    bool ended;
};

double branch_runs(const struct branches *branches, const struct branch *branch)
{
    double runs = 0;
    for (int i = 0; i < branch->facts.arms; i++)
        runs += branch_arms(branches, branch)[i].count;
    return runs;
}

static const char *member(const json_t *record, const char *name)
{
    const char *text = json_string_value(json_object_get(record, name));
    return text ? text : "";
}

/* Without links and "..", where the file still exists, so that units agree on a header's name. */
static int absolute_path(const struct loader *loader, const char *file)
{
    static struct index_map resolved;
    char *joined = file[0] == '/' ? format_text("%s", file)
                                  : format_text("%s/%s", text_of(loader->folder), file);
    int *number = index_map_at(&resolved, (uint64_t)text_number(joined) + 1);
    if (*number == NONE) {
        char *real = realpath(joined, NULL);
        *number = text_number(real ? real : joined);
        free(real);
    }
    free(joined);
    return *number;
}

static const char *read_head(struct loader *loader, const json_t *record)
{
    json_int_t version = json_integer_value(json_object_get(record, "version"));
    if (strcmp(member(record, "format"), REPORT_FORMAT) != 0 || version < 1)
        return "this is not a report of odds";
    loader->folder = text_number(member(record, "folder"));
    return version > REPORT_VERSION ? "a newer odds wrote this report; upgrade to read it" : NULL;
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

static const char *read_record(struct loader *loader, const json_t *record)
{
    struct origin origin = loader->function;
    origin.line = (int)json_integer_value(json_object_get(record, "line"));
    origin.column = (int)json_integer_value(json_object_get(record, "column"));
    if (json_object_get(record, "file"))
        origin.file = absolute_path(loader, member(record, "file"));
    if (json_object_get(record, "function")) {
        origin.function = text_number(member(record, "function"));
        loader->function = origin;
        loader->function_key = hash_text(hash_word(origin.file, (uint64_t)origin.line << 32),
                                         member(record, "symbol"));
        loader->ordinal = 0;
    } else if (json_object_get(record, "runs")) {
        const char *problem =
            record_read_branch(record, &loader->schema, &loader->recordings->branches);
        if (problem)
            return problem;
        *ARRAY_ADD(loader->recordings->origins) = origin;
        uint64_t place = (uint64_t)origin.line << 32 | (uint64_t)origin.column;
        *ARRAY_ADD(loader->keys) =
            hash_word(hash_word(loader->function_key, place), loader->ordinal++) | 1;
    }
    loader->ended = json_object_get(record, "end");
    return NULL;
}

static char *read_line(struct loader *loader, int number, const char *line)
{
    static const char never_ran[] = "{\"runs\":0,";
    if (!loader->all && strncmp(line, never_ran, strlen(never_ran)) == 0) {
        loader->ordinal++;
        return NULL;
    }
    if (number == 2 && loader->schema_text && strcmp(line, loader->schema_text) == 0)
        return NULL;
    json_error_t error;
    json_t *record = json_loads(line, 0, &error);
    if (!record)
        return format_text("%s", error.text);
    const char *problem = number == 1   ? read_head(loader, record)
                          : number == 2 ? record_read_schema(record, &loader->schema)
                                        : read_record(loader, record);
    json_decref(record);
    if (number == 2) {
        free(loader->schema_text);
        loader->schema_text = problem ? NULL : format_text("%s", line);
        if (!problem)
            note_missing_facts(loader);
    }
    return problem ? format_text("%s", problem) : NULL;
}

static char *read_lines(struct loader *loader, const char *path, char *text)
{
    int number = 0, records = 0;
    loader->ended = false;
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        text += 3;
    for (const char *line; (line = strsep(&text, "\n"));) {
        number++;
        char *cause = line[strspn(line, " \t\r")] ? read_line(loader, ++records, line) : NULL;
        if (cause) {
            char *problem = format_text("%s:%d: %s", path, number, cause);
            free(cause);
            return problem;
        }
    }
    return loader->ended ? NULL : format_text("%s:%d: the report is cut short", path, number);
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
    char *text;
    size_t size;
    char *problem = file_read(path, MAX_REPORT_SIZE, &text, &size);
    loader->keys.count = 0;
    if (!problem) {
        problem = read_lines(loader, path, text);
        free(text);
    }
    if (problem) {
        terminal_complain(problem);
        recordings->damaged++;
        branches->all.count = first_branch;
    }
    merge(loader, first_branch, first_arm);
}

static void load_program(struct loader *loader, const FTSENT *folder, const FTSENT *entries)
{
    struct recordings *recordings = loader->recordings;
    struct recorded_program program = {.first_branch = recordings->branches.all.count};
    for (const FTSENT *entry = entries; entry; entry = entry->fts_link) {
        size_t length = entry->fts_namelen, suffix = strlen(REPORT_SUFFIX);
        if (entry->fts_info == FTS_D || length <= suffix ||
            strcmp(entry->fts_name + length - suffix, REPORT_SUFFIX) != 0)
            continue;
        if (!program.name)
            program.name = format_text("%.*s", (int)folder->fts_pathlen, folder->fts_path);
        char *path = format_text("%s/%s", program.name, entry->fts_name);
        load_file(loader, path);
        free(path);
    }
    index_map_free(&loader->seen);
    program.branch_count = recordings->branches.all.count - program.first_branch;
    for (int i = 0; i < program.branch_count; i++)
        program.runs += branch_runs(&recordings->branches,
                                    &recordings->branches.all.items[program.first_branch + i]);
    if (program.name)
        *ARRAY_ADD(recordings->programs) = program;
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

char *recordings_load(struct recordings *recordings, const char *folder, bool all)
{
    struct loader loader = {.recordings = recordings, .all = all};
    int programs = recordings->programs.count;
    char *root = format_text("%s", folder), *problem = NULL;
    FTS *walk = fts_open((char *const[]){root, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    for (FTSENT *entry; walk && !problem && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D)
            load_program(&loader, entry, fts_children(walk, 0));
        else if (entry->fts_info == FTS_DNR || (entry->fts_level == 0 && entry->fts_info != FTS_DP))
            problem = format_text("cannot read the folder %s: %s", entry->fts_path,
                                  strerror(entry->fts_errno ? entry->fts_errno : ENOTDIR));
    }
    if (!problem && recordings->programs.count == programs)
        problem = format_text("%s holds no reports; compile with -fplugin-arg-odds-report=%s",
                              folder, folder);
    mention_missing_facts(&loader, folder);
    if (walk)
        fts_close(walk);
    free(root);
    schema_free(&loader.schema);
    free(loader.schema_text);
    free(loader.keys.items);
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
