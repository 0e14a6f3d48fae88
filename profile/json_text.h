/* Users' paths and names as JSON strings. */
#ifndef ODDS_PROFILE_JSON_TEXT_H
#define ODDS_PROFILE_JSON_TEXT_H

#include <jansson.h>

/* JSON holds only UTF-8, so in other text each byte outside ASCII is spelled \xNN. Null is "". */
json_t *json_text(const char *text);

#endif
