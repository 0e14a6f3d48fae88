#include "profile/memory.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *present(void *memory)
{
    if (!memory) {
        fputs("odds: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *allocate_zeroed(size_t count, size_t size)
{
    return present(calloc(count ? count : 1, size));
}

void *reallocate(void *items, size_t count, size_t size)
{
    return present(reallocarray(items, count ? count : 1, size));
}

static char *format_list(const char *format, va_list arguments)
{
    char *text;
    return present(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

void append_text(char **text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *start = *text, *end = format_list(format, arguments);
    va_end(arguments);
    *text = format_text("%s%s", start ? start : "", end);
    free(start);
    free(end);
}

void array_grow(void *items_address, int *capacity, int wanted, size_t size)
{
    void *items;
    memcpy(&items, items_address, sizeof items);
    *capacity = wanted < INT_MAX / 2 ? wanted + wanted / 2 + 4 : INT_MAX;
    items = reallocate(items, (size_t)*capacity, size);
    memcpy(items_address, &items, sizeof items);
}
