/* A run outranks the hint and every heuristic. */
/* { dg-train "-O2 -fprofile-generate" } */
/* { dg-options "-O2 -fprofile-use odds:verify=error" } */
#include "marks.h"

__attribute__((noipa)) void decide(const int *p)
{
    if (__builtin_expect(p == 0, 0))
        first();
    else
        second();
}

int main(void)
{
    for (int i = 0; i < 4000; i++)
        decide(i % 4 ? 0 : &i);
}
/* { dg-final { calls-in-all decide first 3000 } } */
/* { dg-final { calls-in-all decide second 1000 } } */
/* { dg-final { scan-dump optimized {count 3000 \(precise} } } */
/* { dg-final { balanced } } */
