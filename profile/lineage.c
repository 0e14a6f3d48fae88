#include "profile/lineage.h"

#include "profile/index_map.h"

#include <stdlib.h>

/* A block during the replay, with the list of old blocks that start in it. */
struct live_block {
    int first, last, tail;
};

struct replay {
    ARRAY(struct live_block) blocks;
    ARRAY(struct link { int origin, next; }) links;
    struct index_map by_identity;
    struct fate *fates;
};

static int create(struct replay *replay, uintptr_t identity, int tail)
{
    *ARRAY_ADD(replay->blocks) = (struct live_block){NONE, NONE, tail};
    return *index_map_at(&replay->by_identity, identity) = replay->blocks.count - 1;
}

static int find(struct replay *replay, uintptr_t identity)
{
    int block = index_map_find(&replay->by_identity, identity);
    return block == NONE ? create(replay, identity, NONE) : block;
}

/* The compiler may reuse a dead block's identity. */
static void forget(struct replay *replay, uintptr_t identity)
{
    *index_map_at(&replay->by_identity, identity) = NONE;
}

static void append_links(struct replay *replay, int block, int first, int last)
{
    struct live_block *live = &replay->blocks.items[block];
    if (first == NONE)
        return;
    if (live->first == NONE)
        live->first = first;
    else
        replay->links.items[live->last].next = first;
    live->last = last;
}

static void append_origin(struct replay *replay, int block, int origin)
{
    *ARRAY_ADD(replay->links) = (struct link){origin, NONE};
    append_links(replay, block, replay->links.count - 1, replay->links.count - 1);
}

static void apply(struct replay *replay, const struct edit *edit)
{
    int block = find(replay, edit->block), other;
    struct live_block live = replay->blocks.items[block];
    switch (edit->kind) {
    case EDIT_COPY:
        other = create(replay, edit->other, live.tail);
        for (int link = live.first; link != NONE; link = replay->links.items[link].next) {
            replay->fates[replay->links.items[link].origin].copied = true;
            append_origin(replay, other, replay->links.items[link].origin);
        }
        if (live.tail != NONE)
            replay->fates[live.tail].copied = true;
        break;
    case EDIT_SPLIT:
        create(replay, edit->other, live.tail);
        replay->blocks.items[block].tail = NONE;
        break;
    case EDIT_MERGE:
        other = find(replay, edit->other);
        live = replay->blocks.items[other];
        append_links(replay, block, live.first, live.last);
        replay->blocks.items[block].tail = live.tail;
        forget(replay, edit->other);
        break;
    case EDIT_BYPASS:
        for (int link = live.first; link != NONE; link = replay->links.items[link].next)
            replay->fates[replay->links.items[link].origin].bypassed = true;
        forget(replay, edit->block);
        break;
    case EDIT_DELETE: forget(replay, edit->block); break;
    }
}

void lineage_trace(struct lineage *lineage, const struct graph *before, const struct graph *after,
                   const struct edit *edits, int edit_count)
{
    int most_blocks = before->blocks.count + edit_count;
    struct replay replay = {.fates = allocate_zeroed(before->blocks.count, sizeof(struct fate))};
    ARRAY_RESERVE(replay.blocks, most_blocks);
    ARRAY_RESERVE(replay.links, most_blocks);
    index_map_reserve(&replay.by_identity, most_blocks);
    FOR_BLOCKS (b, before)
        append_origin(&replay, create(&replay, before->blocks.items[b].identity, b), b);
    for (int i = 0; i < edit_count; i++)
        apply(&replay, &edits[i]);

    *lineage =
        (struct lineage){.descents = allocate_zeroed(after->blocks.count, sizeof(struct descent)),
                         .fates = replay.fates};
    ARRAY_RESERVE(lineage->pieces, replay.links.count);
    FOR_BLOCKS (b, after) {
        int block = find(&replay, after->blocks.items[b].identity), first = lineage->pieces.count;
        struct live_block live = replay.blocks.items[block];
        for (int link = live.first; link != NONE; link = replay.links.items[link].next)
            *ARRAY_ADD(lineage->pieces) = (struct piece){replay.links.items[link].origin, b};
        lineage->descents[b] = (struct descent){first, lineage->pieces.count - first, live.tail};
    }
    free(replay.blocks.items);
    free(replay.links.items);
    index_map_free(&replay.by_identity);
}

void lineage_free(struct lineage *lineage)
{
    free(lineage->pieces.items);
    free(lineage->descents);
    free(lineage->fates);
    *lineage = (struct lineage){0};
}
