#include "predict/digest.h"

#include "predict/evaluate.h"
#include "profile/index_map.h"

static ARRAY(struct digest) digests;
static struct index_map by_function;

void digest_remember(const struct summary *summary)
{
    struct digest digest = {.size = summary->statements.count};
    for (int b = 0; b + 1 < summary->first_statement.count; b++) {
        const struct statement *last = ending(summary, b, OP_RETURN);
        if (!last || !last->operand_count)
            continue;
        const struct statement *phi =
            defined_by(summary, value_stripped(summary, operand(summary, last, 0)), OP_PHI);
        const struct statement *results = phi ? phi : last;
        for (int i = 0; i < results->operand_count; i++)
            ++*(is_integer(summary, operand(summary, results, i)) ? &digest.constants_returned
                                                                  : &digest.variables_returned);
    }
    *index_map_at(&by_function, summary->function.key) = digests.count;
    *ARRAY_ADD(digests) = digest;
}

struct digest digest_of(const struct callee *callee)
{
    int index = callee->key ? index_map_find(&by_function, callee->key) : NONE;
    return index == NONE ? (struct digest){0} : digests.items[index];
}
