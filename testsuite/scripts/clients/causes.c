/* A comment of the form `N: words` marks the Nth line that warn=cold prints for one loop. */
void work(unsigned);
__attribute__((cold)) void log_line(const char *); /* call 3: 'log_line' is marked cold */

void after_a_call(const unsigned *values, int count)
{
    if (!values)
        return;
    log_line("starting");           /* call 2: comes after this call of 'log_line' */
    for (int i = 0; i < count; i++) /* call 1: at level max */
        work(values[i] / 1000);
}

static __attribute__((noinline)) void crunch(const unsigned *values)
{
    for (int i = 0; i < 100000; i++) /* callee 1: at level balanced */
        work(values[i] / 1000);
}

static __attribute__((noinline)) void prepare(const unsigned *values)
{
    crunch(values); /* callee 2: 'crunch' is called only from cold code, here in 'prepare' */
    work(1);
}

__attribute__((cold)) void set_up(const unsigned *values) /* callee 4: 'set_up' is marked cold */
{
    prepare(values); /* callee 3: 'prepare' is called only from cold code, here in 'set_up' */
}

void behind_a_hint(const unsigned *values, int wanted)
{
    if (__builtin_expect_with_probability(wanted, 0, 0.99999)) /* hint 3: 0.001% .* by a hint */
        for (int i = 0; i < 20; i++) /* hint 1: at level balanced */ /* hint 2: guessed to run */
            work(values[i] / 1000);
}

static __attribute__((cold)) void inlined_away(void) /* inlined 3: 'inlined_away' is marked cold */
{
    work(2);
    work(3);
    work(4);
    work(5);
}

void after_inlining(const unsigned *values, int count)
{
    inlined_away();                 /* inlined 2: comes after this call of 'inlined_away' */
    for (int i = 0; i < count; i++) /* inlined 1: at level max */
        work(values[i] / 1000);
}

__attribute__((cold)) void give_up(void); /* path 4: 'give_up' is marked cold */

static __attribute__((noinline)) void dump_all(const unsigned *values, int count)
{
    for (int i = 0; i < count; i++) /* path 1: compiled for size */
        work(values[i] / 1000);
}

void on_error(const unsigned *values, int count)
{
    if (count > 99) {
        give_up();               /* path 3: that call comes after this call of 'give_up' */
        dump_all(values, count); /* path 2: 'dump_all' is called only from cold code */
    }
    work(0);
}

void hot(const unsigned *values, int count)
{
    for (int i = 0; i < count; i++)
        work(values[i] / 1000);
}
