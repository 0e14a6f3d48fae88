/* However many checks come first, guesses alone do not make a function's only loop cold. A hint does. */
int refused(int);
void work(int);
#define CHECK(n)                                                                                   \
    if (refused(n))                                                                                \
        return n;
#define CHECKS(n) CHECK(n) CHECK(n + 1) CHECK(n + 2) CHECK(n + 3) CHECK(n + 4) CHECK(n + 5)

int guarded(int count)
{
    CHECKS(1)
    CHECKS(7) CHECKS(13) CHECKS(19) CHECKS(25) CHECKS(31) CHECKS(37)
        CHECKS(43) for (int i = 0; i < count; i++) work(i);
    return 0;
}

int hinted(int count)
{
    CHECKS(1)
    if (__builtin_expect_with_probability(refused(0), 0, 0.99999))
        for (int i = 0; i < count; i++)
            work(i);
    return 0;
}

int main(int count, char **words)
{
    CHECKS(1) CHECKS(7) for (int i = 0; i < count; i++) work(*words[i]);
    return 0;
}
/* { dg-final { calls-per-entry guarded work 0.002 100 } } */
/* { dg-final { calls-per-entry hinted work 0 0.001 } } */
/* { dg-final { calls-per-entry main work 1 100 } } */
