#include "tool/members.h"

#include "profile/memory.h"

#include <limits.h>

const char *member_text(const json_t *record, const char *name)
{
    const char *text = json_string_value(json_object_get(record, name));
    return text ? text : "";
}

double member_number(const json_t *record, const char *name)
{
    return json_number_value(json_object_get(record, name));
}

int member_int(const json_t *record, const char *name)
{
    double value = member_number(record, name);
    return value > INT_MAX ? INT_MAX : value < INT_MIN ? INT_MIN : (int)value;
}

json_t *member_made(json_t *object, const char *name, json_t *(*make)(void))
{
    if (!json_object_get(object, name))
        json_object_set_new_nocheck(object, name, make());
    return json_object_get(object, name);
}

char *members_check(const json_t *record, const char *const *names, bool are_numbers)
{
    for (; *names; names++) {
        const json_t *value = json_object_get(record, *names);
        if (value && !json_is_null(value) &&
            !(are_numbers ? json_is_number(value) : json_is_string(value)))
            return format_text("'%s' must be %s", *names,
                               are_numbers ? "a number, without quotes" : "a string");
    }
    return NULL;
}
