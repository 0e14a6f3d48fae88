/* JSON Lines, gathered in memory. */
#ifndef ODDS_PASSES_JSON_LINES_H
#define ODDS_PASSES_JSON_LINES_H

#include <jansson.h>

/* All zeroes is an empty one. */
struct json_lines {
    char *bytes;
    size_t size, room;
};

/* Takes the record over. */
void json_lines_add(struct json_lines *lines, json_t *record);
void json_lines_join(struct json_lines *lines, const struct json_lines *more);

#endif
