/* The first argument says how long the loops and the recursion run. */
#include <stdlib.h>

#define APART __attribute__((noipa))

static volatile unsigned sink;

APART void complain(unsigned value)
{
    sink = value;
}

APART void checked(unsigned value)
{
    if (value == 0xdeadbeef) {
        complain(1);
        complain(sink);
    }
    sink = value;
}

#define MIX(value) (sink = (value)*sink + 7, sink = (value) ^ sink, sink += (value) >> 3)
unsigned bulky(unsigned value)
{
    return MIX(value), MIX(value + 1);
}

APART unsigned often(unsigned value)
{
    return bulky(value) + 1;
}

APART unsigned seldom(unsigned value)
{
    return bulky(value) % 1000;
}

APART void counted(unsigned trips)
{
    for (unsigned i = 0; i < trips; i++)
        sink = i;
}

APART void pong(unsigned depth);

APART void ping(unsigned depth)
{
    if (depth)
        pong(depth - 1);
    sink = 1;
}

APART void pong(unsigned depth)
{
    ping(depth);
    sink = 2;
}

APART void once(const unsigned *values, unsigned count)
{
#ifdef REWRITTEN
    for (const unsigned *value = values; *value != count; value++)
        sink = *value % 1000;
#else
    if (count > 5)
        sink = *values;
#endif
}

/* Without a profile, GCC splits the loop off. */
void divisible(unsigned value)
{
    if (value % 8)
        return;
    for (unsigned i = 0; i < value % 32; i++)
        MIX(i), MIX(value), complain(i);
}

void (*volatile other_pointer)(unsigned) = divisible;
void (*volatile pointer)(unsigned) = complain;

int main(int argc, char **argv)
{
    unsigned length = argc > 1 ? atoi(argv[1]) : 0;
    for (unsigned round = 0; round < 10000; round++) {
        checked(round);
        often(round);
        counted(length);
        ping(length);
        pointer(round);
        other_pointer(round);
        divisible(1);
    }
    seldom(length);
    seldom(length);
    once(&length, length);
}
