/* See program.c. Only code that is compiled for size divides to get % 1000. */
#define CALLEE __attribute__((noinline, noclone))

volatile int state;
volatile unsigned table[64];

CALLEE static void choose_mode(void)
{
    state = (int)(table[0] % 1000);
}

CALLEE static void fill_table(void)
{
    for (int i = 0; i < 64; i++)
        table[i] = table[i] % 1000;
}

CALLEE void set_up(void)
{
    choose_mode();
    fill_table();
}

CALLEE static void leaf(int i)
{
    table[1] = (table[4] + (unsigned)i) % 1000;
}

CALLEE void step(int i)
{
    leaf(i);
    leaf(i + 1);
}

int walk(int depth);

CALLEE static int descend(int depth)
{
    table[2] = (unsigned)walk(depth - 1);
    return state;
}

CALLEE int walk(int depth)
{
    if (__builtin_expect_with_probability(depth > 0, 1, 0.75))
        table[3] = (unsigned)descend(depth);
    return state;
}
