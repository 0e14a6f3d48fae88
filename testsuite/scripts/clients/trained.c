/* Counts that follow from the text: 1000 calls of `step`, of which 250 reach `quarter`. */
#include <string.h>

#define OUTSIDE __attribute__((noipa))
static volatile unsigned sink, divisor = 7, length = 24;
static char room[64];

OUTSIDE void quarter(unsigned value) { sink = value; }
OUTSIDE void in_loop(unsigned value) { sink = value; }
OUTSIDE void unreached(unsigned value) { sink = value; }
OUTSIDE void in_unrun(unsigned value) { sink = value; }
OUTSIDE void in_once(unsigned value) { sink = value; }
OUTSIDE void in_values(void) { sink = 2; }
OUTSIDE void target(void) { sink = 1; }
static void (*volatile pointer)(void) = target;

OUTSIDE void step(unsigned i)
{
    if (i % 4 == 0)
        quarter(i / 1000);
    if (i > 5000)
        unreached(i);
}

OUTSIDE void values(unsigned i)
{
    in_values();
    pointer();
    sink = i / divisor;
    memset(room, 0, length);
}

OUTSIDE void busy(int trips)
{
    for (int i = 0; i < trips; i++)
        in_loop(sink);
}

OUTSIDE void unrun(const unsigned *list, int count)
{
    for (int i = 0; i < count; i++)
        in_unrun(list[i] / 1000);
}

OUTSIDE void once(unsigned value)
{
    in_once(value / 1000);
}

int main(void)
{
    for (unsigned i = 0; i < 1000; i++) {
        step(i);
        values(i);
        busy(800);
    }
    once(sink);
    return 0;
}
