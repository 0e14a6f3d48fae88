/* Hands over the lines of a report file. Functions that return `char *` give null, or a message for
   the caller to free. */
#ifndef ODDS_TOOL_REPORT_FILES_H
#define ODDS_TOOL_REPORT_FILES_H

#include "tool/members.h"

#include <stdbool.h>
#include <string.h>

struct report_line {
    const char *path;
    /* The file's first line, whose format and version have been checked. */
    const json_t *head;
    /* Its line number, and its place among those that are not blank. Both count from 1. */
    int number, place;
    /* Unparsed, because parsing is most of the cost and readers want few of the lines. */
    const char *text;
    /* The name of its first member, within `text`. */
    const char *kind;
    size_t kind_length;
};

/* Visits each line after the head, until a visit returns a cause. The message names the file and
   line. A file may turn out to be cut short after all its lines were visited. */
char *report_file_read(const char *path,
                       char *(*visit)(void *context, const struct report_line *line),
                       void *context);

static inline bool report_line_is(const struct report_line *line, const char *kind)
{
    return line->kind_length == strlen(kind) && memcmp(line->kind, kind, strlen(kind)) == 0;
}

/* The number after the first `"name":`, given just so, without parsing. Infinite if there is none.
 */
double report_line_peek(const struct report_line *line, const char *quoted_name);

/* The caller releases `*record`, which is null after a problem. */
char *report_line_parse(const struct report_line *line, json_t **record);

/* The members before `,"name":`, given just so, or all if there is none. Null if that is no JSON.
 */
json_t *report_line_parse_front(const struct report_line *line, const char *comma_and_name);

/* The text number of a path in a report: absolute, and without links and ".." where the file still
   exists, so that units agree on a header's name. */
int report_absolute_path(const json_t *head, const char *file);

#endif
