/* Four jumps, for 1000 calls. The hints fix both the predictions and, since the unlikelier side
   goes out of line, which side is the taken one. */
#ifndef RARE_MASK
#define RARE_MASK 7
#endif

static volatile int sink;

__attribute__((noinline)) static void note(int value)
{
    sink = value;
}

__attribute__((noinline, cold)) static void complain(int value)
{
    sink = -value;
}

__attribute__((noinline)) void step(int call)
{
    volatile int i = call; /* so that no test can be deduced from an earlier one */
    if (__builtin_expect_with_probability((i & RARE_MASK) == 0, 1, 0.125)) /* right */
        note(1);
    if (__builtin_expect_with_probability(i < 750, 1, 0.25)) /* wrong */
        note(2);
    if (i >= 990) { /* to cold */
        complain(3);
        if (i & 1) /* in cold */
            note(4);
    }
    sink = 0;
}

void never_called(int count)
{
    for (int i = 0; i < count; i++)
        if (sink & i)
            sink = i;
}
