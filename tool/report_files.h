/* Finds report files and hands over their lines. Functions that return `char *` give null, or a
   message for the caller to free. */
#ifndef ODDS_TOOL_REPORT_FILES_H
#define ODDS_TOOL_REPORT_FILES_H

#include "profile/memory.h"

#include <jansson.h>
#include <stdbool.h>

struct report_paths {
    ARRAY(char *) all;
};

/* Adds the reports in a folder and then those below it, each in the order of the names. It is a
   problem if there are none. */
char *report_files_list(struct report_paths *paths, const char *folder);
void report_paths_free(struct report_paths *paths);

/* Of a path from that list. */
int report_folder_length(const char *path);
bool report_folders_equal(const char *path, const char *other);

struct file_filter {
    /* `file` is the text number of an absolute path. */
    bool (*wants)(void *context, int file);
    void *context;
};

/* Adds the reports that point into a wanted file, and those that do not say where they point.
   Returns whether there was one of the first sort. */
bool report_paths_select(struct report_paths *chosen, const struct report_paths *all,
                         struct file_filter filter);

struct report_line {
    const char *path;
    /* The file's first line, whose format and version have been checked. */
    const json_t *head;
    /* Its line number, and its place among those that are not blank. Both count from 1. */
    int number, place;
    /* Unparsed, because parsing is most of the cost and readers want few of the lines. */
    const char *text;
};

/* Visits each line after the head, until a visit returns a cause. The message names the file and
   line. A file may turn out to be cut short after all its lines were visited. */
char *report_file_read(const char *path,
                       char *(*visit)(void *context, const struct report_line *line),
                       void *context);

/* Whether the line's first member, which says its kind, has this name. */
bool report_line_is(const struct report_line *line, const char *kind);

/* The number after the first `"name":`, given just so, without parsing. Infinite if there is none.
 */
double report_line_peek(const struct report_line *line, const char *quoted_name);

/* The caller releases `*record`. */
char *report_line_parse(const struct report_line *line, json_t **record);

/* A member, or "" or 0 if it is missing or of another type. */
const char *member_text(const json_t *record, const char *name);
double member_number(const json_t *record, const char *name);
int member_int(const json_t *record, const char *name);

/* The text number of a path in a report: absolute, and without links and ".." where the file still
   exists, so that units agree on a header's name. */
int report_absolute_path(const json_t *head, const char *file);

#endif
