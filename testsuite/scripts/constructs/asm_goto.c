#include <stdio.h>

#ifdef __x86_64__
#define JUMP_IF_ODD "testl $1, %0; jnz %l[odd]"
#else
#define JUMP_IF_ODD ""
#endif

static inline int is_odd(int value)
{
    __asm__ goto(JUMP_IF_ODD : : "r"(value) : "cc" : odd, never);
    return 0;
odd:
    return 1;
never:
    __attribute__((cold)); /* NOLINT: GCC takes it on a label */
    puts("never");
    return 2;
}

static int through_output(int value)
{
    __asm__ goto("" : "+r"(value) : : : other);
    return value + 1;
other:
    return -value;
}

int main(void)
{
    int sum = 0;
    for (int i = 0; i < 100; i++)
        if (__builtin_expect(is_odd(i) && i % 7 == 0, 0))
            sum += through_output(i);
    printf("%d\n", sum);
}
