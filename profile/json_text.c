#include "profile/json_text.h"

#include "profile/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *json_text(const char *text)
{
    json_t *string = json_string(text ? text : "");
    if (string || !text)
        return string;
    char *spelled = allocate_zeroed(strlen(text) + 1, 4), *end = spelled;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        end += snprintf(end, 5, *byte < 0x80 ? "%c" : "\\x%02x", *byte);
    string = json_string(spelled);
    free(spelled);
    return string;
}
