/* The format is in the Valgrind manual, "Callgrind Format Specification". Callgrind itself
   departs from it in three ways, and both forms are read: it writes "jcnd=TAKEN/EXECUTED" for
   "jcnd=EXECUTED TAKEN", it names more kinds of position, and it never counts a relative address
   from the line that follows a call or jump. */
#include "tool/callgrind.h"

#include "profile/byte_order_mark.h"
#include "profile/graph.h"
#include "profile/index_map.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define RECORD_AGAIN "; record the run with " CALLGRIND_COMMAND

enum { MAX_LINE = 16 << 20 };

struct reader {
    struct trace *trace;
    struct index_map object_by_path, object_by_number;
    const char *cursor;
    char *cause; /* why reading stopped */

    /* From the header. */
    int position_columns;
    bool has_addresses;
    int instruction_column; /* of "Ir" among the costs */
    bool written_by_callgrind;

    int object;
    uint64_t address;            /* relative addresses start from here */
    struct trace_event transfer; /* waits for the next cost line, which says where it starts */
    bool transfer_waits;

    uint64_t part_instructions;
    bool part_lacks_totals;
    bool saw_costs, saw_jumps;
};

static bool fail(struct reader *reader, const char *cause)
{
    reader->cause = format_text("%s", cause);
    return false;
}

static bool fail_expecting(struct reader *reader, const char *expected)
{
    reader->cause = *reader->cursor
                        ? format_text("expected %s at '%.20s'", expected, reader->cursor)
                        : format_text("expected %s at the end of the line", expected);
    return false;
}

/* Words and numbers */

static bool at_end(struct reader *reader)
{
    while (*reader->cursor == ' ' || *reader->cursor == '\t')
        reader->cursor++;
    return !*reader->cursor;
}

static bool skip(struct reader *reader, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncmp(reader->cursor, prefix, length) != 0)
        return false;
    reader->cursor += length;
    return true;
}

/* Counts the remaining words and gives the index of `wanted` among them, or NONE. */
static int find_word(struct reader *reader, const char *wanted, int *words)
{
    int found = NONE;
    for (*words = 0; !at_end(reader); ++*words) {
        size_t length = strcspn(reader->cursor, " \t");
        if (length == strlen(wanted) && !strncmp(reader->cursor, wanted, length))
            found = *words;
        reader->cursor += length;
    }
    return found;
}

static unsigned digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    return isxdigit((unsigned char)c) ? (c | ' ') - 'a' + 10 : UINT8_MAX;
}

static bool read_number(struct reader *reader, uint64_t *number)
{
    *number = 0;
    unsigned base = !at_end(reader) && skip(reader, "0x") ? 16 : 10;
    if (digit_value(*reader->cursor) >= base)
        return fail_expecting(reader, "a number");
    for (unsigned digit; (digit = digit_value(*reader->cursor)) < base; reader->cursor++)
        if (__builtin_mul_overflow(*number, base, number) ||
            __builtin_add_overflow(*number, digit, number))
            return fail(reader, "a number does not fit in 64 bits");
    return true;
}

static bool read_subposition(struct reader *reader, uint64_t previous, uint64_t *position)
{
    if (at_end(reader))
        return fail_expecting(reader, "a position");
    char sign = *reader->cursor;
    if (sign != '*' && sign != '+' && sign != '-')
        return read_number(reader, position);

    reader->cursor++;
    uint64_t distance = 0;
    if (sign != '*' && !read_number(reader, &distance))
        return false;
    *position = sign == '-' ? previous - distance : previous + distance;
    return true;
}

/* The address is the first column of a position; the source line is of no use here. */
static bool read_position(struct reader *reader, uint64_t *address)
{
    if (reader->instruction_column == NONE)
        return fail(reader, "no 'events:' line precedes the costs");
    if (!reader->has_addresses)
        return fail(reader, "the trace has no instruction addresses" RECORD_AGAIN);
    if (!read_subposition(reader, reader->address, address))
        return false;
    uint64_t unused;
    for (int column = 1; column < reader->position_columns; column++)
        if (!read_subposition(reader, 0, &unused))
            return false;
    return true;
}

static bool read_instruction_count(struct reader *reader, uint64_t *instructions)
{
    *instructions = 0;
    for (int column = 0; !at_end(reader); column++) {
        uint64_t cost;
        if (!read_number(reader, &cost))
            return false;
        if (column == reader->instruction_column)
            *instructions = cost;
    }
    return true;
}

/* Body lines */

static void add_event(struct reader *reader, struct trace_event event)
{
    if (event.count && reader->object != NONE)
        *ARRAY_ADD(reader->trace->objects.items[reader->object].events) = event;
}

static bool read_cost_line(struct reader *reader)
{
    uint64_t address, instructions;
    if (!read_position(reader, &address) || !read_instruction_count(reader, &instructions))
        return false;
    reader->saw_costs = reader->part_lacks_totals = true;
    if (!reader->transfer_waits || !reader->written_by_callgrind)
        reader->address = address;

    if (reader->transfer_waits) {
        reader->transfer_waits = false;
        reader->transfer.address = address;
        add_event(reader, reader->transfer);
        if (reader->transfer.kind == TRACE_CALLED)
            return true; /* these costs are the callee's */
    }
    reader->part_instructions += instructions;
    add_event(reader, (struct trace_event){address, 0, instructions, TRACE_EXECUTED});
    return true;
}

static bool read_taken_count(struct reader *reader, uint64_t *taken)
{
    uint64_t executed;
    if (!read_number(reader, taken))
        return false;
    return read_number(reader, skip(reader, "/") ? &executed : taken);
}

static bool read_transfer(struct reader *reader, enum trace_event_kind kind)
{
    if (reader->transfer_waits)
        return fail(reader, "expected the cost line of the previous call or jump");
    reader->transfer.kind = kind;
    reader->transfer_waits = true;
    reader->saw_jumps |= kind != TRACE_CALLED;
    bool counted = kind == TRACE_BRANCHED ? read_taken_count(reader, &reader->transfer.count)
                                          : read_number(reader, &reader->transfer.count);
    return counted && read_position(reader, &reader->transfer.target);
}

/* The object whose path is the rest of the line. */
static int object_named(struct reader *reader)
{
    int *object = index_map_at(&reader->object_by_path, hash_text(0, reader->cursor) | 1);
    if (*object == NONE) {
        *object = reader->trace->objects.count;
        *ARRAY_ADD(reader->trace->objects) =
            (struct traced_object){.path = format_text("%s", reader->cursor)};
    }
    return *object;
}

/* Reads "PATH", "(ID) PATH" or "(ID)". */
static bool read_object(struct reader *reader, int *object)
{
    if (at_end(reader) || *reader->cursor != '(' || !isdigit((unsigned char)reader->cursor[1])) {
        *object = object_named(reader);
        return true;
    }
    reader->cursor++;
    uint64_t id;
    if (!read_number(reader, &id))
        return false;
    if (!skip(reader, ")"))
        return fail_expecting(reader, "')'");
    int *numbered = index_map_at(&reader->object_by_number, id << 1 | 1);
    /* A later part may give the number to another object. */
    if (!at_end(reader))
        *numbered = object_named(reader);
    if ((*object = *numbered) != NONE)
        return true;
    reader->cause = format_text("object (%" PRIu64 ") has not been named", id);
    return false;
}

static bool read_specification(struct reader *reader)
{
    int callee_object;
    if (skip(reader, "jcnd="))
        return read_transfer(reader, TRACE_BRANCHED);
    if (skip(reader, "jump="))
        return read_transfer(reader, TRACE_JUMPED);
    if (skip(reader, "calls="))
        return read_transfer(reader, TRACE_CALLED);
    if (skip(reader, "ob="))
        return read_object(reader, &reader->object);
    if (skip(reader, "cob="))
        return read_object(reader, &callee_object); /* it may define a number for "ob=" */
    return true;                                    /* the name of a source file or function */
}

/* Header lines */

static bool read_version(struct reader *reader)
{
    uint64_t version;
    if (!read_number(reader, &version))
        return false;
    return version <= 1 || fail(reader, "only version 1 of the Callgrind format can be read");
}

static bool read_events(struct reader *reader)
{
    int events;
    reader->instruction_column = find_word(reader, "Ir", &events);
    reader->part_instructions = 0;
    return reader->instruction_column != NONE ||
           fail(reader, "the trace does not count instructions (Ir)" RECORD_AGAIN);
}

static bool read_totals(struct reader *reader)
{
    uint64_t total;
    if (!read_instruction_count(reader, &total))
        return false;
    reader->part_lacks_totals = false;
    if (total == reader->part_instructions)
        return true;
    reader->cause = format_text("the total is %" PRIu64 " instructions but the lines above add up "
                                "to %" PRIu64 "; the file is damaged",
                                total, reader->part_instructions);
    return false;
}

static bool read_header_line(struct reader *reader)
{
    if (skip(reader, "version:"))
        return read_version(reader);
    if (skip(reader, "events:"))
        return read_events(reader);
    if (skip(reader, "totals:"))
        return read_totals(reader);
    if (skip(reader, "positions:"))
        reader->has_addresses = find_word(reader, "instr", &reader->position_columns) == 0;
    else if (skip(reader, "creator:"))
        reader->written_by_callgrind = !at_end(reader) && skip(reader, "callgrind");
    return true;
}

/* The file */

static bool read_line(struct reader *reader, char *line, bool is_last)
{
    size_t length = strlen(line);
    if (length > MAX_LINE)
        return fail(reader, "the line is over the limit of 16 MiB");
    /* Otherwise a zero byte hides the rest. */
    bool is_text = length && (is_last || line[length - 1] == '\n');
    while (length && (line[length - 1] == '\n' || line[length - 1] == '\r'))
        line[--length] = '\0';
    reader->cursor = line;
    if (is_text) {
        if (at_end(reader) || *reader->cursor == '#')
            return true;
        if (strchr("+-*0123456789", *reader->cursor))
            return read_cost_line(reader);

        const char *after_key = reader->cursor;
        while (islower((unsigned char)*after_key))
            after_key++;
        if (*after_key == '=')
            return read_specification(reader);
        if (*after_key == ':')
            return read_header_line(reader);
    }
    return fail(reader, "not a line of a Callgrind trace");
}

static const char *fault_of_whole_file(const struct reader *reader)
{
    if (!reader->saw_costs)
        return "the trace is empty; Callgrind writes it when the program ends";
    if (reader->transfer_waits || (reader->written_by_callgrind && reader->part_lacks_totals))
        return "the trace is cut short";
    if (!reader->saw_jumps)
        return "the trace has no jumps" RECORD_AGAIN;
    return NULL;
}

char *callgrind_read(FILE *file, const char *name, struct trace *trace)
{
    struct reader reader = {.trace = trace, .instruction_column = NONE, .object = NONE};
    char *line = reallocate(NULL, MAX_LINE + 2, 1);
    size_t line_number = 0;
    while (fgets(line, MAX_LINE + 2, file)) {
        if (!read_line(&reader, line + (line_number++ ? 0 : byte_order_mark_length(line)),
                       feof(file)))
            break;
    }

    char *complaint = NULL;
    const char *fault = ferror(file) ? strerror(errno) : fault_of_whole_file(&reader);
    if (reader.cause)
        complaint = format_text("%s:%zu: %s", name, line_number, reader.cause);
    else if (fault)
        complaint = format_text("%s: %s", name, fault);
    free(line);
    free(reader.cause);
    index_map_free(&reader.object_by_path);
    index_map_free(&reader.object_by_number);
    return complaint;
}

void trace_free(struct trace *trace)
{
    for (int i = 0; i < trace->objects.count; i++) {
        free(trace->objects.items[i].path);
        free(trace->objects.items[i].events.items);
    }
    free(trace->objects.items);
}
