#include "profile/jump_map.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define QUARTER 0, 0, 0, 0, 0, 0, 0xd0, 0x3f
#define TWO 0, 0, 0, 0, 0, 0, 0, 0x40
#define MINUS_ONE 0, 0, 0, 0, 0, 0, 0xf0, 0xbf
#define ADDRESSES_32 0x10, 0x20, 0, 0, 0x30, 0, 0, 0, 0x40, 0, 0, 0

static void records_name_their_part_and_function(void **state)
{
    (void)state;
    char *text;
    size_t size;
    FILE *assembly = open_memstream(&text, &size);
    struct jump_map_writer writer = {0};
    const struct emitted_jump jumps[] = {
        {".L1", 1, 1, .first_of_function = true},
        {".L2", 1, 1, .first_of_function = true},
        {".L3", 1, 1, .first_of_part = true},
        {".L4", .25, JUMP_MAP_UNKNOWN, .first_of_part = false},
    };
    for (int i = 0; i < 4; i++)
        jump_map_write(&writer, assembly, &jumps[i]);
    fclose(assembly);

    const char *last = strstr(text, ".Lodds_jump3:");
    assert_non_null(last);
    assert_string_equal(last, ".Lodds_jump3:\n"
                              "\t.pushsection .debug_odds_map,\"o?\",%progbits,.Lodds_jump2\n"
                              "\t.byte 1\n"
                              "\t.dc.a .Lodds_jump3, .L4, .Lodds_jump1\n"
                              "\t.double 0.25, -1\n"
                              "\t.popsection\n");
    free(text);
}

static void records_are_read_in_order(void **state)
{
    (void)state;
    const unsigned char section[] = {1, ADDRESSES_32, QUARTER,   TWO,
                                     1, ADDRESSES_32, MINUS_ONE, MINUS_ONE};
    mapped_jumps jumps = {0};
    assert_null(jump_map_read(section, sizeof section, 4, &jumps));
    const struct mapped_jump expected[] = {
        {0x2010, 0x30, 0x40, .25, 2},
        {0x2010, 0x30, 0x40, JUMP_MAP_UNKNOWN, JUMP_MAP_UNKNOWN},
    };
    assert_int_equal(jumps.count, 2);
    assert_memory_equal(jumps.items, expected, sizeof expected);
    free(jumps.items);
}

static void assert_refused(const unsigned char *section, size_t size, const char *cause)
{
    mapped_jumps jumps = {0};
    char *complaint = jump_map_read(section, size, 4, &jumps);
    assert_true(complaint && strstr(complaint, cause));
    free(complaint);
    free(jumps.items);
}

static void bad_records_are_refused(void **state)
{
    (void)state;
    const unsigned char newer[] = {1, ADDRESSES_32, QUARTER, TWO, 2};
    assert_refused(newer, sizeof newer, "offset 29 has version 2");
    assert_refused(newer, 28, "offset 0 is cut short");
    const unsigned char impossible[] = {1, ADDRESSES_32, TWO, TWO};
    assert_refused(impossible, sizeof impossible, "probability 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_name_their_part_and_function),
        cmocka_unit_test(records_are_read_in_order),
        cmocka_unit_test(bad_records_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
