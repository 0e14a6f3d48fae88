#include "passes/function.h"

#include <stdlib.h>

struct tag *watched_tag(struct watched *function, int block)
{
    if (!function->tags)
        function->tags = allocate_zeroed(function->graph.blocks.count, sizeof *function->tags);
    return &function->tags[block];
}

const struct branch *watched_prediction(const struct watched *function, int block)
{
    int place = function->tags ? function->tags[block].branch : 0, arms = 0;
    if (!place)
        return NULL;
    FOR_SUCCS (e, &function->graph, block)
        arms += edge_is_ordinary(&function->graph, e);
    const struct branch *branch = &function->branches.all.items[place - 1];
    return branch->facts.arms == arms ? branch : NULL;
}

/* A fault stays with its block. If the block is gone, the fault shows in the next one. */
static void pass_on_faults(const struct graph *before, const struct lineage *lineage,
                           struct tag *tags)
{
    bool *survives = allocate_zeroed(before->blocks.count, sizeof *survives);
    for (int p = 0; p < lineage->pieces.count; p++)
        survives[lineage->pieces.items[p].origin] = true;
    FOR_BLOCKS (b, before)
        if (!survives[b])
            FOR_SUCCS (e, before, b) {
                tags[edge_target(before, e)].faults |= tags[b].faults & 1 << FAULT_INCOMING;
                tags[edge_target(before, e)].excused |= tags[b].excused;
            }
    free(survives);
}

static void inherit_branch(struct tag *tag, const struct tag *old, bool copied)
{
    tag->faults |= old->faults & (1 << FAULT_OUTGOING | 1 << FAULT_UNINITIALIZED | 1 << FAULT_NOTE);
    tag->hinted = old->hinted;
    tag->hint = copied && old->residual >= 0 ? old->residual : old->hint;
    tag->residual = old->residual;
    tag->branch = old->branch;
}

void watched_move_tags(struct watched *function, const struct graph *before,
                       const struct lineage *lineage)
{
    const struct graph *after = &function->graph;
    struct tag *old = function->tags, *tags = allocate_zeroed(after->blocks.count, sizeof *tags);
    bool any = false;
    pass_on_faults(before, lineage, old);
    FOR_BLOCKS (b, after) {
        struct tag *tag = &tags[b];
        FOR_PIECES (p, lineage, b) {
            tag->faults |= old[lineage->pieces.items[p].origin].faults;
            tag->excused |= old[lineage->pieces.items[p].origin].excused;
        }
        int tail = lineage->descents[b].tail;
        if (tail != NONE &&
            before->blocks.items[tail].succ_count == after->blocks.items[b].succ_count)
            inherit_branch(tag, &old[tail], lineage->fates[tail].copied);
        any |= tag->faults || tag->excused || tag->hinted || tag->branch;
    }
    /* Where a block is appended to the one with the call, the loss moves on to the next ones. */
    FOR_BLOCKS (b, after)
        FOR_PIECES (p, lineage, b)
            if (p > lineage->descents[b].first_piece &&
                old[lineage->pieces.items[p].origin].excused)
                FOR_SUCCS (e, after, b)
                    tags[edge_target(after, e)].excused = true;
    /* A new block on the way into a faulty one, such as a preheader, can take over its fault. */
    FOR_BLOCKS (b, after)
        if (!lineage->descents[b].piece_count && after->blocks.items[b].succ_count == 1) {
            const struct tag *next = &tags[edge_target(after, after->blocks.items[b].first_succ)];
            tags[b].faults |= next->faults & 1 << FAULT_INCOMING;
            tags[b].excused |= next->excused;
        }
    free(old);
    function->tags = any ? tags : NULL;
    if (!any)
        free(tags);
}

void watched_store(struct watched *function)
{
    host->write_graph(&function->graph);
    function->fingerprint = host->fingerprint();
}

void watched_free(struct watched *function)
{
    graph_free(&function->graph);
    trail_free(&function->trail);
    free(function->tags);
    free(function->edits.items);
    free(function->branches.all.items);
    free(function->branches.arms.items);
    free(function);
}
