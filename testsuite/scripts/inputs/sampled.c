/* A program to sample. Its true counts follow from ROUNDS. */
#include <setjmp.h>
#include <stdio.h>

enum { ROUNDS = 20000 };
static volatile unsigned sink;
static jmp_buf escape;

__attribute__((noipa)) static void note(unsigned value)
{
    sink += value;
}

__attribute__((noipa)) static void one_in_five(unsigned i)
{
    if (i % 5 == 0) /* FIFTH */
        note(1);
    else
        sink ^= i;
}

__attribute__((noipa)) static void six_trips(unsigned i)
{
    for (unsigned j = 0; j < 6; j++) /* SIX */
        sink += i * j;
}

__attribute__((noipa)) static void some_trips(unsigned count)
{
    for (unsigned j = 0; j < count; j++) /* SOME */
        note(j);
    note(count);
}

__attribute__((noipa)) static void never_fails(unsigned i)
{
    if (i > ROUNDS) /* NEVER */
        note(2);
    note(3);
}

static inline unsigned inlined(unsigned i)
{
    while (i % 3)
        note(i++);
    return i;
}

__attribute__((noipa)) static void dispatch(unsigned i)
{
    static void *const steps[] = {&&add, &&add, &&leave, &&done};
    goto *steps[i++ % 4];
add:
    note(inlined(i));
    goto *steps[i++ % 4];
leave:
    if (i % 64 == 3)
        longjmp(escape, 1);
done:
    note(4);
}

int main(void)
{
    for (volatile unsigned i = 0; i < ROUNDS; i++) {
        one_in_five(i);
        six_trips(i);
        some_trips(i % 7);
        never_fails(i);
        if (!setjmp(escape))
            dispatch(i);
    }
    printf("%u\n", sink);
    return 0;
}
