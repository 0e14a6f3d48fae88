#include "tool/x86_jump.h"

#include <endian.h>
#include <string.h>

/* Lengths without prefixes: opcode and 8-bit distance, or two opcode bytes and 32-bit distance. */
enum { SHORT_JUMP = 2, NEAR_JUMP = 6 };

bool code_contains(const struct code *code, uint64_t address)
{
    return address - code->address < code->size;
}

/* The two branch hints, and BND. */
static bool is_jump_prefix(unsigned char byte)
{
    return byte == 0x2e || byte == 0x3e || byte == 0xf2;
}

/* Jcc, and the LOOP and JRCXZ family. */
static bool is_short_jump(const unsigned char *bytes)
{
    return (bytes[0] & 0xf0) == 0x70 || (bytes[0] & 0xfc) == 0xe0;
}

/* Jcc, and XBEGIN, which is a conditional jump to GCC. */
static bool is_near_jump(const unsigned char *bytes)
{
    return (bytes[0] == 0x0f && (bytes[1] & 0xf0) == 0x80) ||
           (bytes[0] == 0xc7 && bytes[1] == 0xf8);
}

bool x86_decode_jump(const struct code *code, uint64_t address, struct x86_jump *jump)
{
    if (!code_contains(code, address))
        return false;
    if (is_jump_prefix(code->bytes[address - code->address]))
        address++;
    const unsigned char *bytes = code->bytes + (address - code->address);
    size_t available = code->size - (address - code->address);

    if (available >= SHORT_JUMP && is_short_jump(bytes)) {
        jump->end = address + SHORT_JUMP;
        jump->target = jump->end + (int8_t)bytes[1];
        return true;
    }
    if (available >= NEAR_JUMP && is_near_jump(bytes)) {
        uint32_t distance;
        memcpy(&distance, bytes + 2, sizeof distance);
        jump->end = address + NEAR_JUMP;
        jump->target = jump->end + (int32_t)le32toh(distance);
        return true;
    }
    return false;
}

static bool has_jump_of_length(const struct code *code, struct x86_jump wanted, int length)
{
    struct x86_jump found;
    return x86_decode_jump(code, wanted.end - length, &found) && found.end == wanted.end &&
           found.target == wanted.target;
}

bool x86_has_jump(const struct code *code, struct x86_jump wanted)
{
    return has_jump_of_length(code, wanted, SHORT_JUMP) ||
           has_jump_of_length(code, wanted, NEAR_JUMP);
}
