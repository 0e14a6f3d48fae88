#include "passes/calls.h"

#include "passes/call_effects.h"
#include "passes/options.h"

#include <string.h>

void calls_estimated(struct watched *function)
{
    (void)function;
}

void calls_after_pass(struct watched *function, int pass)
{
    /* Inlining is over, its dead code is gone, and no loop has been versioned yet. */
    if (options.report && strcmp(pipeline_pass(pass)->name, "tree-alias") == 0)
        call_effects_report(&function->graph);
}
