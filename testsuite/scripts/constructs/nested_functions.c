#include <stdio.h>

static int search(int wanted)
{
    __label__ found; /* NOLINT: the linter sees no jump to it */
    int visited = 0;
/* The linter knows no nested functions. */
#ifndef __clang__
    void descend(int node)
    {
        visited++;
        if (__builtin_expect(node == wanted, 0))
            goto found;
        for (int child = 2 * node; child < 2 * node + 2 && child < 200; child++)
            descend(child);
    }
    descend(1);
    return -visited;
#endif
found:
    return visited + wanted;
}

int main(void)
{
    printf("%d %d\n", search(77), search(500));
}
