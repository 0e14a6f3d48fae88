/* Two switches without hints. Only a run shows how often each takes case 77. */
#include <stdio.h>

static unsigned long sum;

__attribute__((noipa)) static long note(long value)
{
    sum = sum * 31 + (unsigned long)value;
    return value;
}

#define SWITCH(name)                                                                               \
    __attribute__((noipa)) static long name(int value)                                             \
    {                                                                                              \
        switch (value) {                                                                           \
        case 74: return note(1) + 1;                                                               \
        case 75: return note(2) * 5;                                                               \
        case 76: return note(3) - 9;                                                               \
        case 77: return note(4) ^ 3;                                                               \
        case 78: return note(note(5));                                                             \
        case 79: return note(6) / 2;                                                               \
        default: return 0;                                                                         \
        }                                                                                          \
    }

SWITCH(mostly)
SWITCH(often)

int main(void)
{
    for (int i = 0; i < 10000; i++) {
        int other = i % 7 < 3 ? 74 + i % 7 : 75 + i % 7;
        note(mostly(i % 10 < 8 ? 77 : other));
        note(often(i % 10 < 6 ? 77 : other));
    }
    printf("%lu\n", sum);
    return 0;
}
