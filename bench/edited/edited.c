#include "edited.h"

#include <stdio.h>
#include <stdlib.h>

/* Or link-time optimisation would find that they never change. */
#define OPAQUE __attribute__((used))

OPAQUE int edited_verbosity, edited_interrupted, edited_budget = 100, edited_last_line;
OPAQUE unsigned long edited_steps;
OPAQUE void (*edited_hook)(int line);

void edited_log(const char *function, int detail)
{
    fprintf(stderr, "%s: %d\n", function, detail);
}

void edited_fail(const char *function)
{
    edited_log(function, edited_last_line);
    exit(EXIT_FAILURE);
}
