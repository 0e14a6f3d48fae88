/* A function that training never ran is still predicted. */
/* { dg-train "-O2 -fprofile-generate" } */
/* { dg-options "-O2 -fprofile-use -fprofile-partial-training" } */
#include "marks.h"

void unused(const int *v)
{
    if (__builtin_expect(v[0] > 1 && v[2] > 3 && v[4] > 5 && v[6] > 7, 1))
        first();
    else
        second();
}

int main(void)
{
    first();
}
/* { dg-final { calls-per-entry unused second 0.08 0.11 } } */
