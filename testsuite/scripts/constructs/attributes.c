#include <stdio.h>

#ifdef __x86_64__
#define CLONED __attribute__((target_clones("default", "sse4.2", "avx2")))
#else
#define CLONED
#endif

static inline int weigh(int i)
{
    return __builtin_expect(i % 13 == 0, 0) ? printf("%d\n", i) : i;
}

#define SUMMER(name)                                                                               \
    int name(int count)                                                                            \
    {                                                                                              \
        int sum = 0;                                                                               \
        for (int i = 0; i < count; i++)                                                            \
            switch (__builtin_expect(i % 6, 2)) {                                                  \
            case 0: sum += weigh(i); break;                                                        \
            case 1: sum ^= i; break;                                                               \
            case 2: sum -= 5; break;                                                               \
            case 4: sum /= 2; break;                                                               \
            default: sum++;                                                                        \
            }                                                                                      \
        return sum;                                                                                \
    }

__attribute__((optimize("O0"))) SUMMER(unoptimised);
__attribute__((optimize("Og"))) SUMMER(debuggable);
__attribute__((optimize("Os"))) SUMMER(small);
__attribute__((optimize("O3", "unroll-loops", "tracer"))) SUMMER(fast);
__attribute__((optimize("no-guess-branch-probability"))) SUMMER(unguessed);
__attribute__((cold)) SUMMER(cold);
__attribute__((hot, flatten)) SUMMER(hot);
CLONED SUMMER(cloned);

int main(int count, char **words)
{
    int (*const summers[])(int) = {unoptimised, debuggable, small, fast,
                                   unguessed,   cold,       hot,   cloned};
    for (int i = 0; words && i < 8; i++)
        printf("%d\n", summers[i](count + 90) + cloned(i) + unguessed(i));
}
