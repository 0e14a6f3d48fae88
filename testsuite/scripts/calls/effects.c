/* One small function for each thing that mod/ref can say. */
#include <stdlib.h>
#include <string.h>

#define CALLEE __attribute__((noinline, noclone))

struct pair {
    int first, second;
};

int total, *kept;
float level;
extern void elsewhere(int *);
extern int hash(int) __attribute__((const));

CALLEE int reads_field(struct pair *p)
{
    return p->second > 0;
}

CALLEE void writes_field(int value, struct pair *p)
{
    p->second = value;
}

CALLEE void writes_element(short (*row)[10], int i)
{
    (*row)[i] = 1;
}

CALLEE void writes_global(void)
{
    level = 1;
}

CALLEE int reads_deep(int **p)
{
    return **p > 0;
}

CALLEE void clobbers_deep(int **p)
{
    **p = 1;
}

CALLEE void keeps(int *p)
{
    kept = p;
}

CALLEE void keeps_deep(int **p)
{
    kept = *p;
}

CALLEE int *returns(int *p)
{
    total++;
    return p;
}

CALLEE int *returns_deep(int **p)
{
    total++;
    return *p;
}

CALLEE void ignores(int *p)
{
    (void)p;
    total++;
}

CALLEE void passes_on(int *p)
{
    elsewhere(p);
}

__attribute__((weak)) void replaceable(void)
{
    total++;
}

int call_each(struct pair *pair, short (*row)[10], int **p, char *to, size_t size)
{
    int sum = reads_field(pair) + reads_deep(p) + hash(total);
    writes_field(sum, pair);
    writes_element(row, sum);
    writes_global();
    clobbers_deep(p);
    keeps(returns(*p));
    keeps_deep(p);
    ignores(returns_deep(p));
    memcpy(to, pair, size);
    elsewhere(*p);
    return sum;
}

void held_back(int *values, int count, void (*visit)(void))
{
    for (int i = 0; i < count; i++) {
        total += values[i];
        elsewhere(values);
        passes_on(values);
        replaceable();
        visit();
        writes_global();
    }
}

void nothing_to_lose(int count)
{
    for (int i = 0; i < count; i++)
        elsewhere(0);
}
