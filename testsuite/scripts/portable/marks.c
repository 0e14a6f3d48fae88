#include "marks.h"

#include <stdio.h>

volatile unsigned sink;

#define DEFINE_MARK(name)                                                                          \
    static long name##_calls;                                                                      \
    __attribute__((noipa)) void mark_##name(void)                                                  \
    {                                                                                              \
        name##_calls++;                                                                            \
    }
MARKS(DEFINE_MARK)

#define PRINT_MARK(name)                                                                           \
    if (name##_calls)                                                                              \
        printf("mark_" #name " %ld\n", name##_calls);

__attribute__((destructor)) static void print_marks(void)
{
    MARKS(PRINT_MARK)
}

int far_target(int value)
{
    return value + 1;
}

static int hidden_target(int value)
{
    return value * 3;
}

__attribute__((noipa)) int (*choose_far(int round))(int)
{
    return round % 50 ? hidden_target : far_target;
}
