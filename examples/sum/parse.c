#include "parse.h"

#include <stdio.h>

#define unlikely(condition) __builtin_expect(!!(condition), 0)

bool parse_number(const char *line, unsigned long *number)
{
    unsigned long value = 0;
    for (const char *c = line; *c && *c != '\n'; c++) {
        switch (*c) {
        case ' ':
        case '\r':
        case '\'':
        case '_': continue;
        default: break;
        }
        if (unlikely(*c < '0' || *c > '9')) {
            fprintf(stderr, "sum: not a number: %s", line);
            return false;
        }
        value = 10 * value + (*c - '0');
    }
    *number = value;
    return true;
}
