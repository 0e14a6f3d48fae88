/* Each function has one call that names it for the probe. A division by a constant shows how its
   block was compiled: as `div` for size, and as a multiplication for speed. */
void guessed(unsigned), hinted(unsigned), counted(unsigned), asked(unsigned), inner(unsigned),
    always(unsigned), rare(unsigned), after_cold(unsigned), favoured(void), other(void),
    in_marked(unsigned), first_case(void), second_case(void), callers_work(unsigned);
__attribute__((cold)) void complain(void);

void by_guess(const unsigned *value)
{
    if (value)
        guessed(*value / 1000);
    other();
}

void by_hint(unsigned value)
{
    if (__builtin_expect_with_probability(value & 64, 0, 0.97))
        hinted(value / 1000);
    other();
}

void known_trips(const unsigned *values)
{
    for (int i = 0; i < 500; i++)
        counted(values[i] / 1000);
}

void with_pragmas(const unsigned *values, long count)
{
#pragma GCC ivdep /* NOLINT(clang-diagnostic-unknown-pragmas) */
#pragma GCC unroll 3
    for (long i = 0; i < count; i++)
        asked(values[i]);
}

void nested(const unsigned *values, int rows, int columns)
{
    if (values)
        for (int i = 0; i < rows; i++)
            for (int j = 0; j < columns; j++)
                inner(values[j] / 1000);
    other();
}

__attribute__((noinline)) void straight(unsigned value)
{
    always(value / 1000);
}

void calls_straight(unsigned value)
{
    straight(value);
    callers_work(value / 1000);
}

void seldom(unsigned value)
{
    if (__builtin_expect_with_probability(value & 64, 0, 0.9999))
        rare(value / 1000);
    other();
}

void complains(const unsigned *values, int count)
{
    complain();
    for (int i = 0; i < count; i++)
        after_cold(values[i] / 1000);
}

__attribute__((cold)) void marked(unsigned value)
{
    in_marked(value / 1000);
}

void to_predict(int *flag)
{
    if (*flag == 7)
        favoured();
    other();
}

void to_choose(int kind)
{
    switch (kind) {
    case 1: first_case(); break;
    case 5: second_case(); break;
    case 9: favoured(); break;
    }
    other();
}
