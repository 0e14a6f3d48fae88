/* Hinted switches of many shapes. Prints a sum of what each gives for every input that matters. */
#include <limits.h>
#include <stdio.h>

static unsigned long sum;

__attribute__((noipa)) static long note(long value)
{
    sum = sum * 31 + (unsigned long)value;
    return value;
}

#define SWITCH(name, type, expected, label, base)                                                  \
    __attribute__((noipa)) static long name(type value)                                            \
    {                                                                                              \
        long result = 7;                                                                           \
        switch ((type)__builtin_expect(value, expected)) {                                         \
        case (base): result = note(1) + 1; /* fall through */                                      \
        case label: result = note(result + 2); break;                                              \
        case (base) + 1: result = note(3) * 5; break;                                              \
        case (base) + 2: return note(4) - 9;                                                       \
        case (base) + 3: result = note(note(5)); break;                                            \
        case (base) + 4: break;                                                                    \
        default: result = note(6) ^ 3;                                                             \
        }                                                                                          \
        return result;                                                                             \
    }

enum colour { RED, ORANGE, YELLOW, GREEN, BLUE, VIOLET, BLACK };

SWITCH(of_int, int, 5, 5, 0)
SWITCH(of_least, int, INT_MIN, INT_MIN, 0)
SWITCH(of_range, int, 0, -3 ... 2, 3)
SWITCH(of_wide_range, long, -1000, LONG_MIN... - 1, 0)
SWITCH(of_character, signed char, -100, -128 ... - 90, 0)
SWITCH(of_top, unsigned char, 255, 250 ... 255, 0)
SWITCH(of_unsigned, unsigned long, ULONG_MAX, ULONG_MAX, 0)
SWITCH(of_enumeration, enum colour, VIOLET, VIOLET, RED)

struct packed {
    unsigned long small : 3, large : 40;
};

#define FIELD_SWITCH(field)                                                                        \
    __attribute__((noipa)) static void of_##field(struct packed bits)                              \
    {                                                                                              \
        switch (bits.field) {                                                                      \
        case 5 ... 6:                                                                              \
        usual:                                                                                     \
            __attribute__((hot, unused));                                                          \
            note(10);                                                                              \
            break;                                                                                 \
        case 0: note(note(11)); break;                                                             \
        case 1: note(12 + note(1)); break;                                                         \
        case 2: note(13 * note(2)); break;                                                         \
        case 3: note(14 - note(3)); break;                                                         \
        default: note(15 ^ note(4));                                                               \
        }                                                                                          \
    }

FIELD_SWITCH(small) /* NOLINT: Clang has no hot labels. */
FIELD_SWITCH(large) /* NOLINT */

/* The usual case is the loop's back edge, another is its exit, and there is no default. */
__attribute__((noipa)) static long interpret(const unsigned char *code)
{
    for (long total = 0;;)
        switch (__builtin_expect(*code++, 2)) {
        case 0: return total;
        case 1: total += note(total); break;
        case 2: break;
        case 3: total ^= note(*code++); break;
        case 4: total = note(total * 3); break;
        case 5: total += 11; break;
        default: __builtin_unreachable();
        }
}

int main(void)
{
    static const long centres[] = {0, INT_MIN, INT_MAX, LONG_MIN, 1L << 40};
    for (int i = 0; i < 5; i++)
        for (long offset = -300; offset <= 300; offset++) {
            long value = (long)((unsigned long)centres[i] + (unsigned long)offset);
            note(of_int((int)value) + of_least((int)value) + of_range((int)value));
            note(of_wide_range(value) + of_character((signed char)value));
            note(of_top((unsigned char)value) + of_unsigned((unsigned long)value));
            note(of_enumeration((enum colour)(value & 7)));
            of_small((struct packed){value & 7, 0});
            of_large((struct packed){0, (unsigned long)value});
        }
    note(interpret((const unsigned char *)"\5\2\2\1\3\7\2\4\2\5\1"));
    printf("%lu\n", sum);
    return 0;
}
