/* Finds report files. */
#ifndef ODDS_TOOL_REPORT_PATHS_H
#define ODDS_TOOL_REPORT_PATHS_H

#include "profile/memory.h"

#include <stdbool.h>

struct report_paths {
    ARRAY(char *) all;
};

/* Adds the reports in a folder and then those below it, each in the order of the names. Returns
   null or, as when there are none, a message for the caller to free. */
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

#endif
