/* Whether the calls in a loop can change what one of its branches tests. */
#include "predict/extract.h"

enum { MAX_INPUTS = 12 };

/* The statements of the loop that the test's operands are computed from. */
struct inputs {
    const struct statement *found[MAX_INPUTS];
    int count;
};

/* False if there are too many. */
static bool add_input(const struct survey *survey, int loop, int value, struct inputs *inputs)
{
    const struct statement *statement = definition(survey->summary, value);
    if (!statement || !loop_contains(survey->graph, loop, statement->block))
        return true;
    for (int i = 0; i < inputs->count; i++)
        if (inputs->found[i] == statement)
            return true;
    if (inputs->count == MAX_INPUTS)
        return false;
    inputs->found[inputs->count++] = statement;
    return true;
}

static bool may_be_overwritten(const struct summary *summary, const struct loop_survey *loop,
                               const struct statement *load)
{
    if (loop->writing_calls > MAX_WRITERS)
        return true;
    for (int i = 0; i < loop->writing_calls; i++)
        if (summary->may_overwrite(loop->writers[i], (int)(load - summary->statements.items)))
            return true;
    return false;
}

bool is_safe_from_calls(const struct subject *subject)
{
    const struct survey *survey = subject->survey;
    const struct summary *summary = survey->summary;
    int l = survey->graph->blocks.items[subject->block].loop;
    if (l == NONE)
        return false;
    struct inputs inputs = {.count = 0};
    add_input(survey, l, subject->test.left, &inputs);
    add_input(survey, l, subject->test.right, &inputs);
    for (int i = 0; i < inputs.count; i++) {
        const struct statement *input = inputs.found[i];
        if (input->operation == OP_CALL ||
            (input->operation == OP_LOAD && may_be_overwritten(summary, &survey->loops[l], input)))
            return false;
        for (int n = 0; n < input->operand_count; n++)
            if (!add_input(survey, l, operand(summary, input, n), &inputs))
                return false;
    }
    return true;
}
