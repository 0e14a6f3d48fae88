/* The members of JSON objects. */
#ifndef ODDS_TOOL_MEMBERS_H
#define ODDS_TOOL_MEMBERS_H

#include <jansson.h>
#include <stdbool.h>

/* A member, or "" or 0 if it is missing or of another type. */
const char *member_text(const json_t *record, const char *name);
double member_number(const json_t *record, const char *name);
int member_int(const json_t *record, const char *name);

/* A member, which `make` gives if it is missing. */
json_t *member_made(json_t *object, const char *name, json_t *(*make)(void));

/* Those of the members that are there must be numbers, or else strings. `names` ends in null.
   Returns null, or what is wrong for the caller to free. */
char *members_check(const json_t *record, const char *const *names, bool are_numbers);

#endif
