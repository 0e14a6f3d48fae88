/* With EDITED it is a later revision that does the same. With RENAMED, some names differ too. */
#include "marks.h"

#include <string.h>

#define APART __attribute__((noipa))

#ifdef RENAMED
#define classify sort_out
#define item thing
#define step advance
#endif

struct item {
    int weight, tag;
};

APART void filter(unsigned value)
{
#ifdef EDITED
    if (value == 0xffffffffU)
        return;
#endif
    if (value % 1000)
        mark_usual();
    else
        mark_rare();
}

APART static void classify(const struct item *item, int count)
{
    for (int i = 0; i < count; i++) {
#ifdef EDITED
        if (item[i].weight == 77777) {
            mark_added();
            break;
        }
        if (item[i].tag % 2 == 0)
            mark_even();
        else
            mark_odd();
#else
        if (item[i].tag % 2 != 0)
            mark_odd();
        else
            mark_even();
#endif
        if (item[i].weight < 0)
            mark_negative();
        else if (item[i].weight < 900)
            mark_small();
        else
            mark_large();
        mark_inner();
    }
    mark_ended();
}

enum operation {
#ifdef EDITED
    NOTHING,
#endif
    ADD,
    DROP,
    SWAP,
    OTHER,
};

APART void step(int operation)
{
    switch (operation) {
#ifdef EDITED
    case NOTHING: mark_added(); break;
#endif
    case ADD: mark_case_add(); break;
    case DROP: mark_case_drop(); break;
    case SWAP: mark_case_swap(); break;
    default: mark_case_other();
    }
    if (sink == 12345)
        sink = 1;
}

static int near_target(int value)
{
    return value ^ 5;
}

int (*volatile near_pointer)(int) = near_target;

APART unsigned specialised(char *to, const char *from, unsigned size, unsigned divisor, int round)
{
    memcpy(to, from, size);
    return near_pointer(round) + choose_far(round)(round) + (unsigned)round / divisor;
}

APART unsigned wrapped(unsigned value, unsigned modulus)
{
    return value % modulus;
}

APART void other_mode(int mode, unsigned count)
{
    if (mode)
        for (unsigned i = 0; i < count; i++) {
            mark_unreached();
            sink = i * i % 1000;
        }
}

APART void never_called(unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        sink = i * i % 1000;
}

APART void add_all(int *restrict to, const int *restrict from, int count)
{
    for (int i = 0; i < count; i++)
        to[i] += from[i];
}

/* With an argument, the odds of `filter` are the other way round. */
int main(int argc, char **argv)
{
    static struct item items[1000];
    static char from[64], to[64];
    static int sums[1000], parts[1000];
    for (int i = 0; i < 1000; i++)
        items[i] = (struct item){i % 100 ? i : -1, i % 10 == 0};
    for (int round = 0; round < 100000; round++) {
        filter(argc > 1 ? round % 500 == 0 : round);
        step(ADD + (round % 10 < 4 ? 0 : round % 10 < 7 ? 1 : round % 10 < 9 ? 2 : 3));
        sink += specialised(to, from, round % 20 ? 8 : 24, round % 25 ? 7 : 9, round);
        sink += wrapped(round * 4096 + 4000, 2U << round % 8);
        other_mode(argc > 2, round);
        if (round % 1000 == 0) {
            classify(items, 1000);
            add_all(sums, parts, 1000);
        }
    }
    return !argv;
}
