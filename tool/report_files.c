#include "tool/report_files.h"

#include "predict/record.h"
#include "predict/texts.h"
#include "profile/files.h"
#include "profile/index_map.h"
#include "tool/terminal.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_REPORT_SIZE ((size_t)4 << 30)
#define BLANKS " \t\r"

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void add_reports(struct report_paths *paths, const FTSENT *folder, const FTSENT *entries)
{
    for (const FTSENT *entry = entries; entry; entry = entry->fts_link) {
        size_t length = entry->fts_namelen, suffix = strlen(REPORT_SUFFIX);
        if (entry->fts_info != FTS_D && length > suffix &&
            strcmp(entry->fts_name + length - suffix, REPORT_SUFFIX) == 0)
            *ARRAY_ADD(paths->all) =
                format_text("%.*s/%s", (int)folder->fts_pathlen, folder->fts_path, entry->fts_name);
    }
}

char *report_files_list(struct report_paths *paths, const char *folder)
{
    int earlier = paths->all.count;
    char *root = format_text("%s", folder), *problem = NULL;
    FTS *walk = fts_open((char *const[]){root, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    for (FTSENT *entry; walk && !problem && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D)
            add_reports(paths, entry, fts_children(walk, 0));
        else if (entry->fts_info == FTS_DNR || (entry->fts_level == 0 && entry->fts_info != FTS_DP))
            problem = format_text("cannot read the folder %s: %s", entry->fts_path,
                                  strerror(entry->fts_errno ? entry->fts_errno : ENOTDIR));
    }
    if (!problem && paths->all.count == earlier)
        problem = format_text("%s holds no reports; compile with -fplugin-arg-odds-report=%s",
                              folder, folder);
    if (walk)
        fts_close(walk);
    free(root);
    return problem;
}

void report_paths_free(struct report_paths *paths)
{
    for (int i = 0; i < paths->all.count; i++)
        free(paths->all.items[i]);
    free(paths->all.items);
    *paths = (struct report_paths){0};
}

int report_folder_length(const char *path)
{
    return (int)(strrchr(path, '/') - path);
}

bool report_folders_equal(const char *path, const char *other)
{
    int length = report_folder_length(path);
    return length == report_folder_length(other) && strncmp(path, other, length) == 0;
}

bool report_line_is(const struct report_line *line, const char *kind)
{
    const char *text = line->text + strspn(line->text, BLANKS);
    if (*text++ != '{')
        return false;
    text += strspn(text, BLANKS);
    size_t length = strlen(kind);
    return *text == '"' && strncmp(text + 1, kind, length) == 0 && text[length + 1] == '"';
}

double report_line_peek(const struct report_line *line, const char *quoted_name)
{
    /* It cannot be inside a string, where the second quote would have a backslash. */
    const char *found = strstr(line->text, quoted_name);
    return found ? strtod(found + strlen(quoted_name), NULL) : INFINITY;
}

char *report_line_parse(const struct report_line *line, json_t **record)
{
    json_error_t error;
    *record = json_loads(line->text, 0, &error);
    return *record ? NULL : format_text("%s", error.text);
}

const char *member_text(const json_t *record, const char *name)
{
    const char *text = json_string_value(json_object_get(record, name));
    return text ? text : "";
}

double member_number(const json_t *record, const char *name)
{
    return json_number_value(json_object_get(record, name));
}

int member_int(const json_t *record, const char *name)
{
    double value = member_number(record, name);
    return value > INT_MAX ? INT_MAX : value < INT_MIN ? INT_MIN : (int)value;
}

int report_absolute_path(const json_t *head, const char *file)
{
    static struct index_map resolved;
    char *joined = file[0] == '/' ? format_text("%s", file)
                                  : format_text("%s/%s", member_text(head, "folder"), file);
    int *number = index_map_at(&resolved, (uint64_t)text_number(joined) + 1);
    if (*number == NONE) {
        char *real = realpath(joined, NULL);
        *number = text_number(real ? real : joined);
        free(real);
    }
    free(joined);
    return *number;
}

static char *read_head(const struct report_line *line, json_t **head)
{
    char *cause = report_line_parse(line, head);
    if (cause)
        return cause;
    int version = member_int(*head, "version");
    if (strcmp(member_text(*head, "format"), REPORT_FORMAT) != 0 || version < 1)
        return format_text("this is not a report of odds");
    return version > REPORT_VERSION
               ? format_text("a newer odds wrote this report; upgrade to read it")
               : NULL;
}

/* Most lines are never parsed, but one that is not even in braces is surely damaged. */
static char *check_braces(const struct report_line *line, const char *end)
{
    while (strchr(BLANKS, end[-1]))
        end--;
    if (line->text[strspn(line->text, BLANKS)] == '{' && end[-1] == '}')
        return NULL;
    json_t *record;
    char *cause = report_line_parse(line, &record);
    json_decref(record);
    return cause;
}

static char *check_end(const struct report_line *last)
{
    json_t *record = NULL;
    if (last->text && report_line_is(last, "end"))
        record = json_loads(last->text, 0, NULL);
    char *cause = record ? NULL : format_text("the report is cut short");
    json_decref(record);
    return cause;
}

char *report_file_read(const char *path,
                       char *(*visit)(void *context, const struct report_line *line), void *context)
{
    char *bytes, *cause = NULL;
    size_t size;
    char *problem = file_read(path, MAX_REPORT_SIZE, &bytes, &size);
    if (problem)
        return problem;
    json_t *head = NULL;
    struct report_line line = {.path = path};
    char *rest = bytes + (strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    for (const char *text; !cause && (text = strsep(&rest, "\n"));) {
        line.number++;
        if (!text[strspn(text, BLANKS)])
            continue;
        line.text = text;
        line.head = head;
        cause = line.place++ ? check_braces(&line, rest ? rest - 1 : text + strlen(text))
                             : read_head(&line, &head);
        if (!cause && line.head)
            cause = visit(context, &line);
    }
    if (!cause)
        cause = check_end(&line);
    if (cause)
        problem = format_text("%s:%d: %s", path, line.number, cause);
    free(cause);
    json_decref(head);
    free(bytes);
    return problem;
}

struct selection {
    struct file_filter filter;
    bool has_list, is_wanted;
};

static void consider(struct selection *selection, const json_t *head, const char *file)
{
    if (file)
        selection->is_wanted |=
            selection->filter.wants(selection->filter.context, report_absolute_path(head, file));
}

/* The list follows the facts. Any cause ends the reading. */
static char *read_list(void *context, const struct report_line *line)
{
    struct selection *selection = context;
    if (line->place <= 2)
        return NULL;
    json_t *record = report_line_is(line, "sources") ? json_loads(line->text, 0, NULL) : NULL,
           *value;
    const char *name;
    size_t i;
    json_object_foreach (json_object_get(record, "sources"), name, value)
        consider(selection, line->head, name);
    json_array_foreach (json_object_get(record, "system"), i, value)
        consider(selection, line->head, json_string_value(value));
    selection->has_list = record != NULL;
    json_decref(record);
    return format_text("enough");
}

bool report_paths_select(struct report_paths *chosen, const struct report_paths *all,
                         struct file_filter filter)
{
    bool is_listed = false;
    for (int i = 0; i < all->all.count; i++) {
        struct selection selection = {.filter = filter};
        free(report_file_read(all->all.items[i], read_list, &selection));
        if (selection.is_wanted || !selection.has_list)
            *ARRAY_ADD(chosen->all) = format_text("%s", all->all.items[i]);
        is_listed |= selection.is_wanted;
        terminal_progress("finding reports", i + 1, all->all.count);
    }
    return is_listed;
}
