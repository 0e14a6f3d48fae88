/* One branch to a function. driver.c fixes how often each arm is taken. */
#include "rates.h"

void checked(int failed)
{
    if (failed) /* checked */
        report_error();
}

void hinted(int rare)
{
    if (__builtin_expect(rare, 0)) /* hinted */
        work();
}

__attribute__((noinline)) void counted(void)
{
    for (int i = 0; i < 49; i++) /* counted */
        work();
}

void chosen(int kind)
{
    switch (kind) { /* chosen */
    case 1: work(); break;
    case 2: rest(); break;
    case 3: counted(); break;
    default: break;
    }
}

void unused(const int *pointer)
{
    if (pointer) /* unused */
        work();
}
