/* However many checks come first, guesses alone do not make a function's only loop cold. A hint
   does. */
int refused(int);
void work(int);

#define CHECK(n)                                                                                   \
    if (refused(n))                                                                                \
    return n
#define CHECK_4(n)                                                                                 \
    CHECK(n);                                                                                      \
    CHECK((n) + 1);                                                                                \
    CHECK((n) + 2);                                                                                \
    CHECK((n) + 3)
#define CHECK_12(n)                                                                                \
    CHECK_4(n);                                                                                    \
    CHECK_4((n) + 4);                                                                              \
    CHECK_4((n) + 8)

int guarded(int count)
{
    CHECK_12(1);
    CHECK_12(13);
    CHECK_12(25);
    CHECK_12(37);
    for (int i = 0; i < count; i++)
        work(i);
    return 0;
}

int hinted(int count)
{
    CHECK_4(1);
    if (__builtin_expect_with_probability(refused(0), 0, 0.99999))
        for (int i = 0; i < count; i++)
            work(i);
    return 0;
}

int main(int count, char **words)
{
    CHECK_12(1);
    for (int i = 0; i < count; i++)
        work(*words[i]);
    return 0;
}
/* { dg-final { calls-per-entry guarded work 0.002 100 } } */
/* { dg-final { calls-per-entry hinted work 0 0.001 } } */
/* { dg-final { calls-per-entry main work 1 100 } } */
