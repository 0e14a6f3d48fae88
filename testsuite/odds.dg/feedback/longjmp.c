/* Flow that a longjmp takes away is neither blamed nor put back. */
/* { dg-train "-O2 -fprofile-arcs" } */
/* { dg-options "-O2 -fbranch-probabilities odds:verify=warn" } */
#include "leaving.h"

#include <setjmp.h>

static jmp_buf retry;

__attribute__((noipa)) static void leave(int round)
{
    if (round % 4 == 0)
        longjmp(retry, 1);
}

int main(void)
{
    for (volatile int round = 0; round < 4000; round++)
        if (!setjmp(retry))
            attempt(round);
}
/* { dg-final { calls-in-all attempt first 4000 } } */
/* { dg-final { calls-in-all attempt second 2000 } } */
