/* A linked executable or shared library: its code, its jump map and its source lines. */
#ifndef ODDS_TOOL_PROGRAM_H
#define ODDS_TOOL_PROGRAM_H

#include "profile/jump_map.h"
#include "tool/x86_jump.h"

#include <elfutils/libdwfl.h>

struct program {
    const char *path;
    struct code text; /* Callgrind attributes no other section to the file */
    Dwfl *session;
    Dwfl_Module *module;
    Elf *elf;
};

/* The strings live as long as the program is open. NULL, or line 0, means unknown. */
struct source_place {
    const char *file;
    int line;
    const char *function;
};

/* Both give NULL, or an allocated complaint. Close the program even if it failed to open. */
char *program_open(struct program *program, const char *path);
char *program_read_map(const struct program *program, mapped_jumps *jumps);
void program_close(struct program *program);

struct source_place program_locate(const struct program *program, uint64_t address);

#endif
