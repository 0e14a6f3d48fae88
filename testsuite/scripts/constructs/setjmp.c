#include <setjmp.h>
#include <stdio.h>

static jmp_buf start;
static void *light_start[5];

__attribute__((noinline)) static void step(int i)
{
    if (__builtin_expect(i % 10 == 9, 0))
        longjmp(start, i);
    if (i == 55)
        __builtin_longjmp(light_start, 1);
}

int main(void)
{
    static int i, sum;
    if (__builtin_setjmp(light_start))
        sum *= 2;
    if (__builtin_expect(setjmp(start) != 0, 0))
        sum -= 3;
    while (++i < 100) {
        step(i);
        sum += i;
    }
    printf("%d\n", sum);
}
