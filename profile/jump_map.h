/* The jump map: an ELF section with a record for each conditional jump of the final code.
   The plugin writes it as assembler text and the command reads it from the linked program.
   docs/scoring-binaries.md gives the layout. */
#ifndef ODDS_PROFILE_JUMP_MAP_H
#define ODDS_PROFILE_JUMP_MAP_H

#include "profile/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Gold lets only debugging sections, which it knows by name, mention code that it collects. */
#define JUMP_MAP_SECTION ".debug_odds_map"
#define JUMP_MAP_VERSION 1

/* Stands for a probability or a frequency that the compiler did not have. */
#define JUMP_MAP_UNKNOWN (-1.0)

/* Jumps are numbered through the assembler file. All zeroes is the state at its start. */
struct jump_map_writer {
    unsigned jumps;
    unsigned first_of_function;
    unsigned first_of_part;
};

struct emitted_jump {
    const char *target_label;
    double probability;
    double frequency;
    bool first_of_function;
    bool first_of_part; /* a function split into hot and cold has two parts */
};

/* Writes the jump's record. The jump must be the last instruction written to `assembly`. */
void jump_map_write(struct jump_map_writer *writer, FILE *assembly,
                    const struct emitted_jump *jump);

struct mapped_jump {
    uint64_t end; /* the address after the jump */
    uint64_t target;
    uint64_t function;  /* the same for all jumps of one function */
    double probability; /* that the jump is taken */
    double frequency;   /* executions for each entry to the function */
};

typedef ARRAY(struct mapped_jump) mapped_jumps;

/* Appends the records of a little-endian section. Gives NULL, or an allocated complaint. */
char *jump_map_read(const unsigned char *section, size_t size, size_t address_size,
                    mapped_jumps *jumps);

#endif
