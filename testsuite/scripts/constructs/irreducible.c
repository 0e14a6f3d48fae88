#include <stdio.h>

__attribute__((noinline)) static int two_entries(int value)
{
    int steps = 0;
    if (value % 2)
        goto odd;
even:
    steps++;
    if ((value /= 2) % 2 == 0)
        goto even;
odd:
    if (__builtin_expect(value == 1, 0))
        return steps;
    value = 3 * value + 1;
    goto even;
}

__attribute__((noinline)) static int into_the_middle(int count)
{
    int sum = 0, rounds = (count + 2) / 3;
    switch (__builtin_expect(count % 3, 0)) {
    case 0:
        do {
            sum += rounds;
            /* fall through */
        case 2:
            sum ^= count;
            /* fall through */
        default: sum *= 3, sum %= 1009;
        } while (--rounds > 0);
    }
    return sum;
}

int main(void)
{
    for (int i = 1; i < 30; i++)
        printf("%d %d\n", two_entries(i), into_the_middle(i));
}
