#include "generate.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state;

void seed_random(unsigned long seed)
{
    state = seed * 0x9e3779b97f4a7c15U;
}

/* Knuth's 64-bit linear congruence, whose high bits are good enough here. */
double random_fraction(void)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (double)(state >> 11) * 0x1p-53;
}

long random_between(long low, long high)
{
    return low + (long)(random_fraction() * (double)(high - low + 1));
}

void fail(const char *problem, const char *subject)
{
    fprintf(stderr, "generate: %s: %s\n", problem, subject);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    if (argc < 4)
        fail("usage", "generate SEED SIZE image|sound|GRAMMAR RULE");
    seed_random(strtoul(argv[1], NULL, 10));
    long size = strtol(argv[2], NULL, 10);
    if (size < 1)
        fail("not a size", argv[2]);
    if (strcmp(argv[3], "image") == 0)
        write_image(size);
    else if (strcmp(argv[3], "sound") == 0)
        write_sound(size);
    else if (argc > 4)
        write_expansion(argv[3], argv[4], size);
    else
        fail("no rule given for", argv[3]);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
