/* What the property tests share: cmocka, and random numbers that are the same on every run. */
#ifndef ODDS_TESTSUITE_TESTING_H
#define ODDS_TESTSUITE_TESTING_H

#include "profile/count.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

/* Repeats a statement with seeds 1 to `rounds`. */
#define FOR_SEEDS(rounds)                                                                          \
    for (random_start(1); random_seed <= (rounds); random_start(random_seed + 1))

/* Like assert_true, and names the seed. */
#define assert_holds(condition)                                                                    \
    ((condition) ? (void)0 : property_failed(#condition, __FILE__, __LINE__))

/* `found` is within `relative` times `expected`, plus `absolute`, of `expected`. */
#define assert_near(found, expected, relative, absolute)                                           \
    check_near(found, expected, relative, absolute, __FILE__, __LINE__)

extern int random_seed;

void random_start(int seed);
uint64_t random_word(void);
int random_below(int limit);

/* From 0 to `largest`: often one of the two, and otherwise of any magnitude. */
uint64_t random_up_to(uint64_t largest);

enum quality random_quality(void);

/* One in ten is unknown. */
struct probability random_probability(void);

_Noreturn void property_failed(const char *what, const char *file, int line);
void check_near(double found, double expected, double relative, double absolute, const char *file,
                int line);

#endif
