#include "tool/report_paths.h"

#include "predict/record.h"
#include "tool/report_files.h"
#include "tool/terminal.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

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
