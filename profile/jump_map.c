#include "profile/jump_map.h"

#include <math.h>
#include <string.h>

#define END_LABEL ".Lodds_jump%u"

void jump_map_write(struct jump_map_writer *writer, FILE *assembly, const struct emitted_jump *jump)
{
    unsigned number = writer->jumps++;
    if (jump->first_of_function)
        writer->first_of_function = number;
    if (jump->first_of_function || jump->first_of_part)
        writer->first_of_part = number;

    /* The linker drops the records with their code: "o" ties them to the label's section and "?"
       to its COMDAT group. Each label named there costs a section, so a part shares one. */
    fprintf(assembly,
            END_LABEL ":\n"
                      "\t.pushsection " JUMP_MAP_SECTION ",\"o?\",%%progbits," END_LABEL "\n"
                      "\t.byte %d\n"
                      "\t.dc.a " END_LABEL ", %s, " END_LABEL "\n"
                      "\t.double %.17g, %.17g\n"
                      "\t.popsection\n",
            number, writer->first_of_part, JUMP_MAP_VERSION, number, jump->target_label,
            writer->first_of_function, jump->probability, jump->frequency);
}

static uint64_t take_integer(const unsigned char **cursor, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)(*cursor)[i] << (8 * i);
    *cursor += size;
    return value;
}

static double take_double(const unsigned char **cursor)
{
    uint64_t bits = take_integer(cursor, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool is_unknown_or_within(double value, double limit)
{
    return value == JUMP_MAP_UNKNOWN || (isfinite(value) && value >= 0 && value <= limit);
}

char *jump_map_read(const unsigned char *section, size_t size, size_t address_size,
                    mapped_jumps *jumps)
{
    size_t record_size = 1 + 3 * address_size + 2 * sizeof(double);
    for (size_t offset = 0; offset < size; offset += record_size) {
        if (section[offset] != JUMP_MAP_VERSION)
            return format_text("the record at offset %zu has version %d, but this odds reads "
                               "version %d; rebuild with the matching plugin",
                               offset, section[offset], JUMP_MAP_VERSION);
        if (size - offset < record_size)
            return format_text("the record at offset %zu is cut short", offset);

        const unsigned char *cursor = section + offset + 1;
        struct mapped_jump jump;
        jump.end = take_integer(&cursor, address_size);
        jump.target = take_integer(&cursor, address_size);
        jump.function = take_integer(&cursor, address_size);
        jump.probability = take_double(&cursor);
        jump.frequency = take_double(&cursor);
        if (!is_unknown_or_within(jump.probability, 1) ||
            !is_unknown_or_within(jump.frequency, INFINITY))
            return format_text("the record at offset %zu has probability %g and frequency %g",
                               offset, jump.probability, jump.frequency);
        *ARRAY_ADD(*jumps) = jump;
    }
    return NULL;
}
