#include "tool/report_files.h"

#include "predict/record.h"
#include "predict/texts.h"
#include "profile/byte_order_mark.h"
#include "profile/files.h"
#include "profile/index_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_REPORT_SIZE ((size_t)4 << 30)

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static const char *skip_blanks(const char *text)
{
    while (is_blank(*text))
        text++;
    return text;
}

static void find_kind(struct report_line *line)
{
    const char *text = skip_blanks(line->text), *end = NULL;
    if (*text == '{' && *(text = skip_blanks(text + 1)) == '"')
        end = strchr(++text, '"');
    line->kind = text;
    line->kind_length = end ? end - text : 0;
}

double report_line_peek(const struct report_line *line, const char *quoted_name)
{
    /* It cannot be inside a string, where the second quote would have a backslash. */
    const char *found = strstr(line->text, quoted_name);
    return found ? strtod(found + strlen(quoted_name), NULL) : INFINITY;
}

char *report_line_parse(const struct report_line *line, json_t **record)
{
    static const char *const numbers[] = {"line", "column", "weight", NULL};
    json_error_t error;
    *record = json_loads(line->text, 0, &error);
    char *cause = *record ? members_check(*record, numbers, true) : format_text("%s", error.text);
    if (cause) {
        json_decref(*record);
        *record = NULL;
    }
    return cause;
}

json_t *report_line_parse_front(const struct report_line *line, const char *comma_and_name)
{
    const char *end = strstr(line->text, comma_and_name);
    if (!end)
        return json_loads(line->text, 0, NULL);
    size_t length = end - line->text;
    char *front = memcpy(reallocate(NULL, length + 1, 1), line->text, length);
    front[length] = '}';
    json_t *record = json_loadb(front, length + 1, 0, NULL);
    free(front);
    return record;
}

int report_absolute_path(const json_t *head, const char *file)
{
    static struct index_map resolved;
    char *joined = file[0] == '/' ? format_text("%s", file)
                                  : format_text("%s/%s", member_text(head, "folder"), file);
    int *number = index_map_at(&resolved, (uint64_t)text_number(joined) + 1);
    if (*number == NONE) {
        char *real = realpath(joined, NULL);
        *number = text_number(real ? real : joined);
        free(real);
    }
    free(joined);
    return *number;
}

static char *read_head(const struct report_line *line, json_t **head)
{
    char *cause = report_line_parse(line, head);
    if (cause)
        return cause;
    int version = member_int(*head, "version");
    if (strcmp(member_text(*head, "format"), REPORT_FORMAT) != 0 || version < 1)
        return format_text("this is not a report of odds");
    return version > REPORT_VERSION
               ? format_text("a newer odds wrote this report; upgrade to read it")
               : NULL;
}

/* Most lines are never parsed, but one that is not even in braces is surely damaged. */
static char *check_braces(const struct report_line *line, const char *end)
{
    while (is_blank(end[-1]))
        end--;
    if (*skip_blanks(line->text) == '{' && end[-1] == '}')
        return NULL;
    json_t *record;
    char *cause = report_line_parse(line, &record);
    json_decref(record);
    return cause;
}

static char *check_end(const struct report_line *last)
{
    json_t *record = NULL;
    if (last->text && report_line_is(last, "end"))
        record = json_loads(last->text, 0, NULL);
    char *cause = record ? NULL : format_text("the report is cut short");
    json_decref(record);
    return cause;
}

char *report_file_read(const char *path,
                       char *(*visit)(void *context, const struct report_line *line), void *context)
{
    char *bytes, *cause = NULL;
    size_t size;
    char *problem = file_read(path, MAX_REPORT_SIZE, &bytes, &size);
    if (problem)
        return problem;
    json_t *head = NULL;
    struct report_line line = {.path = path};
    for (char *text = bytes + byte_order_mark_length(bytes), *next; text && !cause; text = next) {
        char *end = strchrnul(text, '\n');
        next = *end ? end + 1 : NULL;
        *end = '\0';
        line.number++;
        if (!*skip_blanks(text))
            continue;
        line.text = text;
        find_kind(&line);
        line.head = head;
        cause = line.place++ ? check_braces(&line, end) : read_head(&line, &head);
        if (!cause && line.head)
            cause = visit(context, &line);
    }
    if (!cause)
        cause = check_end(&line);
    if (cause)
        problem = format_text("%s:%d: %s", path, line.number, cause);
    free(cause);
    json_decref(head);
    free(bytes);
    return problem;
}
