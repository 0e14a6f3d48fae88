/* Recognises the conditional jumps of x86 machine code. */
#ifndef ODDS_TOOL_X86_JUMP_H
#define ODDS_TOOL_X86_JUMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { X86_LONGEST_INSTRUCTION = 15 };

struct code {
    const unsigned char *bytes;
    uint64_t address;
    size_t size;
};

struct x86_jump {
    uint64_t end; /* the address after the jump */
    uint64_t target;
};

bool code_contains(const struct code *code, uint64_t address);

/* Whether a conditional jump starts at `address`; if so, describes it. */
bool x86_decode_jump(const struct code *code, uint64_t address, struct x86_jump *jump);

bool x86_has_jump(const struct code *code, struct x86_jump wanted);

#endif
