#include "passes/calls.h"

void calls_estimated(struct watched *function)
{
    (void)function;
}

void calls_after_pass(struct watched *function, int pass)
{
    (void)function;
    (void)pass;
}
