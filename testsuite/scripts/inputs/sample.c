/* A small program with loops, a switch, recursion, hints, an indirect call and a longjmp. */
#include <setjmp.h>
#include <stdio.h>

enum { SIZE = 500 };

static jmp_buf escape;
static unsigned values[SIZE];

static int ascending(unsigned a, unsigned b)
{
    return a < b;
}

static int by_last_digit(unsigned a, unsigned b)
{
    return a % 10 < b % 10;
}

static void sort(unsigned *items, int count, int (*before)(unsigned, unsigned))
{
    if (count < 2)
        return;
    int split = 0;
    for (int i = 0; i < count; i++)
        if (i == count - 1 || before(items[i], items[count - 1])) {
            unsigned item = items[i];
            items[i] = items[split];
            items[split++] = item;
        }
    sort(items, split - 1, before);
    sort(items + split, count - split, before);
}

static inline int is_poison(unsigned value)
{
    return value % 7 == 0 && value % 11 == 3;
}

static unsigned mix(unsigned sum, unsigned value)
{
    if (__builtin_expect(is_poison(value), 0))
        longjmp(escape, 1);
    switch (value % 9) {
    case 0: return sum * 3;
    case 1:
    case 5: return sum ^ value;
    case 2: return sum >> 1;
    case 7: return sum / (value % 5 + 1);
    default: return sum + value;
    }
}

int main(void)
{
    static unsigned sum, next;
    for (unsigned i = 0, seed = 1; i < SIZE; i++)
        values[i] = (seed = seed * 69069 + 5) >> 12;
    sort(values, SIZE, by_last_digit);
    sort(values, SIZE, ascending);
    if (setjmp(escape))
        sum++;
    while (next < SIZE)
        sum = mix(sum, values[next++]);
    printf("%u\n", sum);
}
