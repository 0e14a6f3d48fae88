#include "passes/function.h"

#include "profile/index_map.h"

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

/* A loop's faults are kept on its header, and rotating the loop gives it another. */
static void pass_on_loop_faults(const struct graph *before, const struct tag *old,
                                const struct graph *after, struct tag *tags)
{
    struct index_map faults_of_loop = {0};
    for (int l = 0; l < before->loops.count; l++) {
        const struct loop *loop = &before->loops.items[l];
        int faults = old[loop->header].faults & LOOP_FAULTS;
        if (faults)
            *index_map_at(&faults_of_loop, loop->number) = faults;
    }
    for (int l = 0; l < after->loops.count && faults_of_loop.used; l++) {
        int faults = index_map_find(&faults_of_loop, after->loops.items[l].number);
        tags[after->loops.items[l].header].faults |= faults == NONE ? 0 : faults;
    }
    index_map_free(&faults_of_loop);
}

static void inherit_branch(struct tag *tag, const struct tag *old, bool copied)
{
    tag->faults |= old->faults & (1 << FAULT_OUTGOING | 1 << FAULT_UNINITIALIZED | 1 << FAULT_NOTE);
    tag->hinted = old->hinted;
    tag->hint = copied && old->residual >= 0 ? old->residual : old->hint;
    tag->residual = old->residual;
    tag->branch = old->branch;
    tag->landmark = old->landmark;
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
        /* To make a preheader, GCC splits a header and leaves the loop to the second half. */
        if (tail != NONE && !lineage->descents[b].piece_count)
            tag->faults |= old[tail].faults;
        if (tail != NONE &&
            before->blocks.items[tail].succ_count == after->blocks.items[b].succ_count)
            inherit_branch(tag, &old[tail], lineage->fates[tail].copied);
    }
    /* Where a block is appended to another, a gap in its inflow moves on to the next ones. */
    FOR_BLOCKS (b, after)
        FOR_PIECES (p, lineage, b) {
            const struct tag *appended = &old[lineage->pieces.items[p].origin];
            int faults = appended->faults & 1 << FAULT_INCOMING;
            if (p > lineage->descents[b].first_piece && (faults || appended->excused))
                FOR_SUCCS (e, after, b) {
                    tags[edge_target(after, e)].faults |= faults;
                    tags[edge_target(after, e)].excused |= appended->excused;
                }
        }
    /* A new block on the way into a faulty one, such as a preheader, can take over its fault. */
    FOR_BLOCKS (b, after)
        if (!lineage->descents[b].piece_count && after->blocks.items[b].succ_count == 1) {
            const struct tag *next = &tags[edge_target(after, after->blocks.items[b].first_succ)];
            tags[b].faults |= next->faults & 1 << FAULT_INCOMING;
            tags[b].excused |= next->excused;
        }
    /* A preheader's count is the sum of those before it, and is unset if one of them is. */
    FOR_BLOCKS (b, after)
        if (after->blocks.items[b].succ_count == 1 && lineage->descents[b].tail == NONE)
            FOR_PREDS (e, after, b)
                tags[b].faults |= tags[edge_source(after, e)].faults & 1 << FAULT_UNINITIALIZED;
    pass_on_loop_faults(before, old, after, tags);
    FOR_BLOCKS (b, after)
        any |= tags[b].faults || tags[b].excused || tags[b].hinted || tags[b].branch ||
               tags[b].landmark;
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
