/* Each function after the callees has one branch. */
#define CALLEE __attribute__((noinline, noclone))

struct table {
    long size;
    int hits;
};

volatile int port;
extern void unknown(void), work(void);

/* The volatile load keeps it from being pure. */
CALLEE static int peek(void)
{
    return port;
}

CALLEE static void count(struct table *table)
{
    table->hits++;
}

CALLEE static void shrink(struct table *table)
{
    table->size--;
}

CALLEE static int take(struct table *table)
{
    return table->hits--;
}

void tests_reader(void)
{
    if (peek())
        work();
}

void tests_writer(struct table *table)
{
    if (take(table))
        work();
}

void calls_other_field(struct table *table)
{
    for (long i = 0; i < table->size; i++)
        count(table);
}

void calls_same_field(struct table *table)
{
    for (long i = 0; i < table->size; i++)
        shrink(table);
}

void calls_unknown(struct table *table)
{
    for (long i = 0; i < table->size; i++)
        unknown();
}

void counts_past_unknown(long size)
{
    for (long i = 0; i < size; i++)
        unknown();
}

void tests_result(void)
{
    while (peek() > 3)
        continue;
}
