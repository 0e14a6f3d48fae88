#include <stdio.h>
#include <stdlib.h>

volatile int ticks;

__attribute__((noipa)) static void tick(int i)
{
    printf("%d\n", i);
    if (++ticks == 40)
        exit(0);
}

void empty(void)
{
    for (;;)
        continue;
}

void either(int which)
{
    if (__builtin_expect(which, 0))
        for (;;)
            ticks = 1;
    for (;;)
        while (ticks)
            continue;
}

void only_leaves_by_dying(void)
{
    for (;;)
        if (ticks)
            __builtin_unreachable();
}

int main(void)
{
    for (int i = 0;; i++)
        for (int j = 0; j < i % 4; j++)
            tick(i + j);
}
