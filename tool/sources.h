/* The source files that reports point into. Each is named by the text number of its absolute path.
 */
#ifndef ODDS_TOOL_SOURCES_H
#define ODDS_TOOL_SOURCES_H

#include "profile/index_map.h"
#include "profile/memory.h"

#include <stdbool.h>

struct source_file {
    int file;
    /* The text number of its digest today: 0 if it cannot be read, and NONE until that is known. */
    int digest;
    /* `is_own`: some unit read it as other than a system header. */
    bool is_main, is_own, is_system, is_changed;
};

/* All zeroes is an empty one. */
struct sources {
    ARRAY(struct source_file) all;
    struct index_map places;
    /* The folder that names are relative to, or null. */
    char *root;
};

/* Adds it if it is new. The address holds until the next one is added. */
struct source_file *sources_at(struct sources *sources, int file);

/* Its place in `all`, or NONE. */
int sources_place(const struct sources *sources, int file);

bool sources_is_system(const struct sources *sources, int file);
bool sources_is_changed(const struct sources *sources, int file);

/* Whether the file still has this digest. Marks it if not. */
bool source_matches(struct source_file *source, const char *digest);

/* Takes the working folder if a unit's source lies below it, and otherwise the deepest folder that
   holds them all, with their own headers if any does. */
void sources_choose_root(struct sources *sources);

/* Relative to the root if it lies below that. */
const char *sources_name(const struct sources *sources, int file);

/* Undoes the spelling of bytes that are not UTF-8. The caller frees it. */
char *path_on_disk(const char *spelled);

/* The file's lines as a JSON array of strings, or null if it cannot be read. */
struct json_t *source_lines(int file);

void sources_free(struct sources *sources);

#endif
