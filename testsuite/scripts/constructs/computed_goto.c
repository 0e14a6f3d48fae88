#include <stdio.h>

/* An interpreter whose only loop is made of computed gotos. */
static long interpret(const unsigned char *code, long trips)
{
    static void *const steps[] = {&&add, &&halve, &&again, &&stop};
    long value = 1;
    goto *steps[*code];
add:
    value += trips;
    goto *steps[*++code];
halve:
    if (__builtin_expect(value % 16 == 0, 0))
        value /= 2;
    goto *steps[*++code];
again:
    code += __builtin_expect(--trips > 0, 1) ? -3 : 1;
    goto *steps[*code];
stop:
    __attribute__((cold)); /* NOLINT: GCC takes it on a label */
    return value;
}

int main(void)
{
    static const unsigned char code[] = {0, 1, 0, 2, 3};
    printf("%ld\n", interpret(code, 1000));
}
