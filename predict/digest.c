#include "predict/digest.h"

#include "predict/evaluate.h"
#include "profile/index_map.h"

static ARRAY(struct digest) digests;
static struct index_map by_function;

static void add_result(struct digest *digest, const struct value *value, double share)
{
    if (value->form != FORM_INTEGER) {
        digest->variables_returned++;
        return;
    }
    digest->constants_returned++;
    for (int i = 0; i < DIGEST_CONSTANTS && value->constant == (int)value->constant; i++)
        if (!digest->constants[i].percent || digest->constants[i].value == value->constant) {
            digest->constants[i].value = (int)value->constant;
            digest->constants[i].percent += (int)(99 * (share < 1 ? share : 1)) + 1;
            return;
        }
}

void digest_remember(const struct graph *graph, const struct summary *summary)
{
    struct digest digest = {.size = summary->statements.count};
    FOR_BLOCKS (b, graph) {
        const struct statement *last = ending(summary, b, OP_RETURN);
        if (!last || summary->return_sort == SORT_none)
            continue;
        int result = value_stripped(summary, operand(summary, last, 0)), i = 0;
        const struct statement *phi = defined_by(summary, result, OP_PHI);
        if (!phi) {
            add_result(&digest, &summary->values.items[result], block_frequency(graph, b));
            continue;
        }
        FOR_PREDS (e, graph, phi->block)
            add_result(&digest, &summary->values.items[operand(summary, phi, i++)],
                       block_frequency(graph, edge_source(graph, e)) *
                           probability_to_double(graph->edges.items[e].probability));
    }
    *index_map_at(&by_function, summary->function.key) = digests.count;
    *ARRAY_ADD(digests) = digest;
}

struct digest digest_of(const struct callee *callee)
{
    int index = callee->key ? index_map_find(&by_function, callee->key) : NONE;
    return index == NONE ? (struct digest){0} : digests.items[index];
}
