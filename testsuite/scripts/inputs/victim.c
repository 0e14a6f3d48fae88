/* No pass of GCC's own damages this profile. The hints make it the same for every predictor. */
int sometimes(void), again(void);
void left(void), right(void), finish(void);
void complain(void) __attribute__((cold));

void victim(void)
{
    if (__builtin_expect_with_probability(sometimes(), 0, 0.625))
        left();
    else
        right();
#pragma GCC unroll 1
    do
        finish();
    while (__builtin_expect(again(), 1));
    if (sometimes())
        complain();
    finish();
}
