#include "passes/samples.h"

void samples_mend(struct watched *function, int pass)
{
    (void)function;
    (void)pass;
}
