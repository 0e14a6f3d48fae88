/* Draws the small graphs of reports. Only numbers and fixed words reach Graphviz, so its SVG holds
   no text of a user's. */
#ifndef ODDS_TOOL_GRAPHVIZ_H
#define ODDS_TOOL_GRAPHVIZ_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* Writes one graph in DOT, even for null. Marks what is new since `earlier` or, if `is_repair`, the
   numbers that have changed. */
void graphviz_describe(FILE *dot, const json_t *graph, const json_t *earlier, bool is_repair);

/* Appends an SVG element for each graph. Returns null, or a message for the caller to free. */
char *graphviz_draw(const char *source, json_t *drawings);

#endif
