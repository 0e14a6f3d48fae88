#include "testsuite/unit/support/testing.h"

#include "profile/index_map.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int random_seed;
static uint64_t drawn;

void random_start(int seed)
{
    random_seed = seed;
    drawn = 0;
}

uint64_t random_word(void)
{
    return hash_word(hash_word(hash_word(0, random_seed), ++drawn), 1);
}

int random_below(int limit)
{
    return (int)(random_word() % limit);
}

uint64_t random_up_to(uint64_t largest)
{
    uint64_t distance = random_word() % (largest + 1);
    distance >>= random_below(2) ? 0 : random_below(64);
    return random_below(3) ? distance : largest - distance;
}

enum quality random_quality(void)
{
    return QUALITY_LOCAL + random_below(QUALITY_PRECISE);
}

struct probability random_probability(void)
{
    uint32_t value = random_below(10) ? random_up_to(PROBABILITY_ONE) : PROBABILITY_UNKNOWN;
    return (struct probability){value, random_quality()};
}

void property_failed(const char *what, const char *file, int line)
{
    print_error("%s:%d: with seed %d: %s\n", file, line, random_seed, what);
    _fail(file, line);
    abort();
}

void check_near(double found, double expected, double relative, double absolute, const char *file,
                int line)
{
    if (fabs(found - expected) <= relative * fabs(expected) + absolute)
        return;
    char what[80];
    snprintf(what, sizeof what, "found %.17g, expected %.17g", found, expected);
    property_failed(what, file, line);
}
