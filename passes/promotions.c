#include "passes/promotions.h"

#include "passes/host_feedback.h"

static ARRAY(struct indirect_call) planned;

/* The conditions are those that GCC applies to its own feedback. */
static void consider(const struct indirect_call *call)
{
    bool is_usual = 2 * call->hits >= call->total;
    bool may_vanish = call->target_is_interposable && call->target_is_discardable;
    if (call->guesses_are_allowed && !call->is_guessed && is_usual && !may_vanish &&
        call->arguments == call->parameters)
        *ARRAY_ADD(planned) = *call;
}

void promotions_plan(const struct histograms *listed)
{
    host->feedback->list_indirect_calls(listed, consider);
}

void promotions_make(void)
{
    for (int i = 0; i < planned.count; i++)
        if (host->feedback->is_hot_call(&planned.items[i]))
            host->feedback->promote(&planned.items[i]);
    planned.count = 0;
}
