/* Jansson looks for a cycle at every list and object, and prints every integer with snprintf, which
   was half the cost of a report. So it is left only the fractions and the strings that need
   escapes. */
#include "passes/json_lines.h"

#include "profile/memory.h"

#include <string.h>

static int append(const char *bytes, size_t size, void *to)
{
    struct json_lines *lines = to;
    if (lines->size + size > lines->room) {
        lines->room = 2 * (lines->size + size);
        lines->bytes = reallocate(lines->bytes, lines->room, 1);
    }
    if (size)
        memcpy(lines->bytes + lines->size, bytes, size);
    lines->size += size;
    return 0;
}

static void put_by_library(struct json_lines *lines, const json_t *value)
{
    json_dump_callback(value, append, lines, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
}

static void put_string(struct json_lines *lines, const char *text)
{
    size_t plain = 0;
    while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
        plain++;
    if (text[plain]) {
        json_t *string = json_string_nocheck(text);
        put_by_library(lines, string);
        json_decref(string);
        return;
    }
    append("\"", 1, lines);
    append(text, plain, lines);
    append("\"", 1, lines);
}

static void put_count(struct json_lines *lines, json_int_t count)
{
    char digits[24], *end = digits + sizeof digits, *start = end;
    do
        *--start = (char)('0' + count % 10);
    while (count /= 10);
    append(start, end - start, lines);
}

static void put_value(struct json_lines *lines, json_t *value)
{
    const char *name;
    json_t *item;
    size_t i = 0;
    if (json_is_object(value)) {
        append("{", 1, lines);
        json_object_foreach (value, name, item) {
            append(",", i++ > 0, lines);
            put_string(lines, name);
            append(":", 1, lines);
            put_value(lines, item);
        }
        append("}", 1, lines);
    } else if (json_is_array(value)) {
        append("[", 1, lines);
        json_array_foreach (value, i, item) {
            append(",", i > 0, lines);
            put_value(lines, item);
        }
        append("]", 1, lines);
    } else if (json_is_string(value)) {
        put_string(lines, json_string_value(value));
    } else if (json_is_integer(value) && json_integer_value(value) >= 0) {
        put_count(lines, json_integer_value(value));
    } else {
        put_by_library(lines, value);
    }
}

void json_lines_add(struct json_lines *lines, json_t *record)
{
    put_value(lines, record);
    append("\n", 1, lines);
    json_decref(record);
}

void json_lines_join(struct json_lines *lines, const struct json_lines *more)
{
    append(more->bytes, more->size, lines);
}
