#include "plugin/lines.h"

static uintptr_t inlined_body(tree scope)
{
    for (; scope && TREE_CODE(scope) == BLOCK; scope = BLOCK_SUPERCONTEXT(scope))
        if (inlined_function_outer_scope_p(scope))
            return (uintptr_t)scope;
    return 0;
}

static void list_lines(int number, void (*receive)(void *, odds::position, uintptr_t),
                       void *context)
{
    location_t last = UNKNOWN_LOCATION;
    auto offer = [&](location_t location) {
        if (location == last || LOCATION_LOCUS(location) <= BUILTINS_LOCATION)
            return;
        expanded_location place = expand_location(last = location);
        if (place.file && !place.sysp)
            receive(context, {place.file, place.line, place.column},
                    inlined_body(LOCATION_BLOCK(location)));
    };
    basic_block block = subject_block(number);
    if (number < NUM_FIXED_BLOCKS)
        return;
    if (subject_is_rtl()) {
        rtx_insn *insn;
        FOR_BB_INSNS (block, insn)
            if (NONDEBUG_INSN_P(insn))
                offer(INSN_LOCATION(insn));
        return;
    }
    for (gimple *statement = bb_seq(block); statement; statement = statement->next)
        if (!is_gimple_debug(statement) && !gimple_clobber_p(statement) &&
            gimple_code(statement) != GIMPLE_PREDICT)
            offer(gimple_location(statement));
}

static void list_files(void (*receive)(const char *, bool))
{
    for (unsigned i = 0; i < LINEMAPS_ORDINARY_USED(line_table); i++) {
        const line_map_ordinary *map = LINEMAPS_ORDINARY_MAP_AT(line_table, i);
        if (LINEMAP_FILE(map))
            receive(LINEMAP_FILE(map), LINEMAP_SYSP(map));
    }
}

const struct odds::host_lines gcc_lines = {.list_lines = list_lines, .list_files = list_files};
