/* Control flow that counters do not balance, and functions with options of their own. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf back;
static volatile unsigned long sum;

__attribute__((noinline)) static void maybe_leave(unsigned value)
{
    if (value % 4 == 0)
        longjmp(back, 1);
}

static void guarded(unsigned value)
{
    if (setjmp(back)) {
        for (unsigned i = 0; i < 5; i++)
            sum += i;
        return;
    }
    maybe_leave(value);
    sum++;
}

static void interpret(const unsigned char *code)
{
    static const void *const labels[] = {&&stop, &&add, &&twice, &&unused};
    goto *labels[*code++];
add:
    sum += 3;
    goto *labels[*code++];
twice:
    sum *= 2;
    goto *labels[*code++];
unused:
    while (sum % 7)
        sum++;
    goto *labels[*code++];
stop:;
}

static unsigned fibonacci(unsigned n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
void cloned(unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        sum += i % 3 ? i : 1;
}

#define WITH_OPTION(name, option)                                                                  \
    __attribute__((optimize(option))) static void name(unsigned count)                             \
    {                                                                                              \
        for (unsigned i = 1; i < count; i++)                                                       \
            sum += count / i;                                                                      \
    }
WITH_OPTION(plain, "O0")
WITH_OPTION(small, "Os")
WITH_OPTION(unguessed, "no-guess-branch-probability")

void splittable(unsigned value)
{
    if (__builtin_expect(value % 8 != 0, 1))
        return;
    for (unsigned i = 0; i < value % 32; i++)
        if (sum++ == 1)
            printf("%u %u %lu\n", i, value, sum);
    if (value == 1U << 30)
        printf("%u %lu %lu\n", value, sum, sum);
}

static void irreducible(unsigned value)
{
    if (value % 2)
        goto middle;
    do {
        sum += value;
    middle:
        value /= 3;
    } while (value);
}

static unsigned in_parallel(void)
{
    unsigned total = 0;
#pragma omp parallel for reduction(+ : total) num_threads(1)
    for (unsigned i = 0; i < 10000; i++)
        total += i % 3 ? i : 2;
    return total;
}

int main(int argc, char **argv)
{
    static const unsigned char code[] = {1, 1, 2, 1, 1, 0};
    if (argc > 5)
        for (;;)
            ;
    sum = fibonacci(20) + in_parallel() + !argv;
    for (unsigned round = 1;; round++) {
        guarded(round);
        interpret(code + round % 3);
        cloned(round % 16);
        plain(round % 4);
        small(round % 5);
        unguessed(round % 6);
        splittable(round);
        splittable(round + 3);
        irreducible(round);
        if (round == 20000) {
            printf("%lu\n", sum);
            exit(0);
        }
    }
}
