#include "passes/sizes.h"

void sizes_estimated(struct watched *function)
{
    (void)function;
}

void sizes_after_pass(struct watched *function, int pass)
{
    (void)function;
    (void)pass;
}

void sizes_finish(void)
{
}
