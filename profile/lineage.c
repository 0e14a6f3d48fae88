#include "profile/lineage.h"

#include "profile/index_map.h"

#include <stdlib.h>

/* A block during the replay, with the list of old blocks that start in it. */
struct live_block {
    /* 0 once it is gone, since the compiler may reuse it. */
    uintptr_t identity;
    int first, last, tail;
};

struct replay {
    ARRAY(struct live_block) blocks;
    ARRAY(struct link { int origin, next; }) links;
    /* A hash table of the blocks' indices plus one. It is filled after most passes that change a
       graph, and an index_map would be four times as large. */
    int *slots;
    size_t slot_mask;
    struct fate *fates;
};

static inline int *slot_for(const struct replay *replay, uintptr_t identity)
{
    size_t at = hash_word(0, identity) & replay->slot_mask;
    while (replay->slots[at] && replay->blocks.items[replay->slots[at] - 1].identity != identity)
        at = (at + 1) & replay->slot_mask;
    return &replay->slots[at];
}

static int create(struct replay *replay, uintptr_t identity, int tail)
{
    *ARRAY_ADD(replay->blocks) = (struct live_block){identity, NONE, NONE, tail};
    return (*slot_for(replay, identity) = replay->blocks.count) - 1;
}

static int find(struct replay *replay, uintptr_t identity)
{
    int block = *slot_for(replay, identity) - 1;
    return block == NONE ? create(replay, identity, NONE) : block;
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
        replay->blocks.items[other].identity = 0;
        break;
    case EDIT_BYPASS:
        for (int link = live.first; link != NONE; link = replay->links.items[link].next)
            replay->fates[replay->links.items[link].origin].bypassed = true;
        replay->blocks.items[block].identity = 0;
        break;
    case EDIT_DELETE: replay->blocks.items[block].identity = 0; break;
    }
}

static struct replay start_replay(const struct graph *before, int edit_count)
{
    int blocks = before->blocks.count;
    struct replay replay = {.fates = allocate_zeroed(blocks, sizeof(struct fate)), .slot_mask = 15};
    /* An edit creates at most two blocks. */
    while (replay.slot_mask < 2 * ((size_t)blocks + 2 * (size_t)edit_count))
        replay.slot_mask = 2 * replay.slot_mask + 1;
    replay.slots = allocate_zeroed(replay.slot_mask + 1, sizeof *replay.slots);
    replay.blocks.items = reallocate(NULL, blocks, sizeof *replay.blocks.items);
    replay.blocks.count = replay.blocks.capacity = blocks;
    replay.links.items = reallocate(NULL, blocks, sizeof *replay.links.items);
    replay.links.count = replay.links.capacity = blocks;
    for (int b = 0; b < blocks; b++) {
        uintptr_t identity = before->blocks.items[b].identity;
        replay.blocks.items[b] = (struct live_block){identity, b, b, b};
        replay.links.items[b] = (struct link){b, NONE};
        *slot_for(&replay, identity) = b + 1;
    }
    return replay;
}

void lineage_trace(struct lineage *lineage, const struct graph *before, const struct graph *after,
                   const struct edit *edits, int edit_count)
{
    struct replay replay = start_replay(before, edit_count);
    for (int i = 0; i < edit_count; i++)
        apply(&replay, &edits[i]);

    *lineage =
        (struct lineage){.descents = reallocate(NULL, after->blocks.count, sizeof(struct descent)),
                         .fates = replay.fates};
    /* No link is in two blocks. */
    ARRAY_RESERVE(lineage->pieces, replay.links.count);
    int pieces = 0;
    FOR_BLOCKS (b, after) {
        static const struct live_block unheard_of = {0, NONE, NONE, NONE};
        int block = *slot_for(&replay, after->blocks.items[b].identity) - 1, first = pieces;
        const struct live_block *live = block == NONE ? &unheard_of : &replay.blocks.items[block];
        for (int link = live->first; link != NONE; link = replay.links.items[link].next)
            lineage->pieces.items[pieces++] = (struct piece){replay.links.items[link].origin, b};
        lineage->descents[b] = (struct descent){first, pieces - first, live->tail};
    }
    lineage->pieces.count = pieces;
    free(replay.blocks.items);
    free(replay.links.items);
    free(replay.slots);
}

void lineage_free(struct lineage *lineage)
{
    free(lineage->pieces.items);
    free(lineage->descents);
    free(lineage->fates);
    *lineage = (struct lineage){0};
}
