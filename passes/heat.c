#include "passes/heat.h"

void heat_after_pass(struct watched *function, int pass)
{
    (void)function;
    (void)pass;
}

void heat_function_ends(struct watched *function)
{
    (void)function;
}
