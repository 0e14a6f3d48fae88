#include "passes/clients.h"

void clients_estimated(struct watched *function)
{
    (void)function;
}

void clients_broken(struct watched *function, int pass, int findings)
{
    (void)function;
    (void)pass;
    (void)findings;
}

void clients_repaired(struct watched *function, int pass)
{
    (void)function;
    (void)pass;
}

void clients_after_pass(struct watched *function, int pass)
{
    (void)function;
    (void)pass;
}

bool clients_want_checks(void)
{
    return false;
}
