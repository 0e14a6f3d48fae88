#include "profile/portable_cursor.h"

#include "profile/graph.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static char *problem_at(const struct portable *profile, size_t at, const char *format,
                        va_list arguments)
{
    long number = 1;
    char cause[400];
    for (size_t i = 0; i < at; i++)
        number += profile->bytes[i] == '\n';
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    for (char *c = cause; *c; c++)
        *c = *c < ' ' || *c > '~' ? '?' : *c;
    return format_text("%s:%ld: %s", profile->path, number, cause);
}

char *portable_problem(const struct portable *profile, size_t at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *problem = problem_at(profile, at, format, arguments);
    va_end(arguments);
    return problem;
}

void cursor_fail(struct cursor *cursor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!cursor->problem)
        cursor->problem = problem_at(cursor->profile, cursor->at, format, arguments);
    va_end(arguments);
}

size_t portable_line_after(const struct portable *profile, size_t at)
{
    const char *end = memchr(profile->bytes + at, '\n', profile->size - at);
    return end ? (size_t)(end - profile->bytes) + 1 : profile->size;
}

static size_t skip_blanks(const struct portable *profile, size_t at)
{
    while (at < profile->size && is_blank(profile->bytes[at]))
        at++;
    return at;
}

bool portable_says_nothing(const struct portable *profile, size_t at)
{
    at = skip_blanks(profile, at);
    return at == profile->size || profile->bytes[at] == '\n' || profile->bytes[at] == '#';
}

int portable_record_at(const struct portable *profile, size_t at)
{
    at = skip_blanks(profile, at);
    for (int kind = 0; at < profile->size && kind < RECORD_KINDS; kind++) {
        if ((profile->bytes[at] | ' ') != record_words[kind][0])
            continue;
        size_t length = strlen(record_words[kind]);
        if (at + length < profile->size &&
            strncasecmp(profile->bytes + at, record_words[kind], length) == 0 &&
            isspace((unsigned char)profile->bytes[at + length]))
            return kind;
    }
    return NONE;
}

size_t portable_next_record(const struct portable *profile, size_t at, size_t end)
{
    while (at < end && portable_record_at(profile, at) == NONE)
        at = portable_line_after(profile, at);
    return at;
}

static bool is_conflict_marker(const char *line)
{
    char mark[] = {line[0], '\0'};
    return line[0] && strchr("<=>|", line[0]) && strspn(line, mark) >= strlen("<<<<<<<");
}

void cursor_line(struct cursor *cursor, size_t at)
{
    struct portable *profile = cursor->profile;
    cursor->at = at;
    cursor->next = portable_line_after(profile, at);
    size_t length = cursor->next - at;
    if (length > PORTABLE_LONGEST_LINE)
        cursor_fail(cursor, "the line is longer than %d bytes", PORTABLE_LONGEST_LINE);
    else if (memchr(profile->bytes + at, '\0', length))
        cursor_fail(cursor, "this is not text in UTF-8");
    length = cursor->problem ? 0 : length;
    while (length && isspace((unsigned char)profile->bytes[at + length - 1]))
        length--;
    memcpy(profile->line, profile->bytes + at, length);
    profile->line[length] = '\0';
    cursor->rest = profile->line;
    if (is_conflict_marker(profile->line))
        cursor_fail(cursor,
                    "a merge conflict is left here; 'odds profile' can merge the two versions");
}

bool cursor_inner_line(struct cursor *cursor)
{
    const struct portable *profile = cursor->profile;
    while (cursor->next < profile->end && portable_says_nothing(profile, cursor->next))
        cursor->next = portable_line_after(profile, cursor->next);
    if (cursor->problem || cursor->next >= profile->end ||
        portable_record_at(profile, cursor->next) != NONE)
        return false;
    cursor_line(cursor, cursor->next);
    return !cursor->problem;
}

char *cursor_word(struct cursor *cursor, const char *what)
{
    char *word = cursor->rest;
    while (is_blank(*word))
        word++;
    cursor->rest = word + strcspn(word, " \t\r");
    if (*cursor->rest)
        *cursor->rest++ = '\0';
    if (!*word)
        cursor_fail(cursor, "%s is missing", what);
    return word;
}

void cursor_end(struct cursor *cursor)
{
    if (*cursor->rest)
        cursor_fail(cursor, "'%.60s' is left over", cursor->rest);
}

int64_t cursor_as_integer(struct cursor *cursor, const char *word, int base, const char *what)
{
    char *end;
    errno = 0;
    int64_t value = strtoll(word, &end, base);
    if (errno || end == word || *end)
        cursor_fail(cursor, "'%.60s' is not %s", word, what);
    return value;
}

double cursor_as_count(struct cursor *cursor, const char *word)
{
    double count = (double)cursor_as_integer(cursor, word, 10, "a count");
    if (count < 0 || count > PORTABLE_LARGEST_COUNT)
        cursor_fail(cursor, "the count %.60s is not between 0 and %.0f", word,
                    PORTABLE_LARGEST_COUNT);
    return cursor->problem ? 0 : count;
}

double cursor_count(struct cursor *cursor)
{
    return cursor_as_count(cursor, cursor_word(cursor, "a count"));
}
