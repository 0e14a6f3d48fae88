/* Nor is flow that ends in exit. Each child adds its counts to the same file. */
/* { dg-train "-O2 -fprofile-arcs" } */
/* { dg-options "-O2 -fbranch-probabilities odds:verify=error" } */
#include "leaving.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((noipa)) static void leave(int round)
{
    if (round % 4 == 0)
        exit(0);
}

int main(void)
{
    for (int round = 0; round < 600; round++) {
        if (fork() == 0) {
            attempt(round);
            break;
        }
        wait(0);
    }
}
/* { dg-final { calls-in-all attempt first 600 } } */
/* { dg-final { calls-in-all attempt second 300 } } */
