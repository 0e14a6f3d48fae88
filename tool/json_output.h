/* The command's JSON. */
#ifndef ODDS_TOOL_JSON_OUTPUT_H
#define ODDS_TOOL_JSON_OUTPUT_H

#include <jansson.h>

/* A sum, which has no fraction if it is whole, and is finite even if it has overflowed. */
json_t *json_whole(double value);

/* Prints on standard output, and releases `whole`. */
void json_print(json_t *whole, int indent);

#endif
