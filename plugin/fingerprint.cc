#include "plugin/fingerprint.h"

#include "plugin/mirrors.h"

template <typename Field> static inline uint64_t word_at(const Field &field)
{
    uint64_t word;
    memcpy(&word, &field, sizeof word);
    return word;
}

/* The fingerprint takes a block's or an edge's flags and the field after them in one load. */
static_assert(offsetof(basic_block_def, index) == offsetof(basic_block_def, flags) + 4 &&
                  offsetof(edge_def, probability) == offsetof(edge_def, flags) + 4 &&
                  sizeof(profile_probability) == 4 && sizeof(profile_count) == 8,
              "GCC's layout has changed");

static inline uint64_t keeping_flags(int flags)
{
    const int mask[] = {flags, -1};
    return word_at(mask);
}

/* Runs after every pass, so a word costs just a rotation, a multiplication and an addition. */
static inline void absorb(uint64_t &hash, uint64_t word)
{
    hash = (hash << 23 | hash >> 41) * 0x9e3779b97f4a7c15U + word;
}

template <bool is_rtl> static void absorb_blocks(uint64_t &hash)
{
    const uint64_t block_mask = keeping_flags(BB_HOT_PARTITION | BB_COLD_PARTITION),
                   edge_mask = keeping_flags(EDGE_TRUE_VALUE | EDGE_EH);
    for (basic_block block = ENTRY_BLOCK_PTR_FOR_FN(subject); block->next_bb;
         block = block->next_bb) {
        absorb(hash, (uintptr_t)block + (word_at(block->flags) & block_mask));
        absorb(hash, word_at(block->count));
        if (!block->succs)
            continue;
        for (const_edge e : *block->succs)
            absorb(hash, (uintptr_t)e->dest + (word_at(e->flags) & edge_mask));
        if (rtx note = is_rtl ? probability_note(block) : NULL_RTX)
            absorb(hash, XINT(note, 0));
    }
}

uint64_t fingerprint()
{
    uint64_t hash = profile_status_for_fn(subject);
    if (subject_is_rtl())
        absorb_blocks<true>(hash);
    else
        absorb_blocks<false>(hash);
    if (loops_for_fn(subject))
        for (const class loop *loop : *loops_for_fn(subject)->larray)
            if (loop && loop->num) {
                absorb(hash,
                       (uintptr_t)loop->header + ((uint64_t)loop->num << 48) + annotations(loop));
                absorb(hash,
                       loop->any_upper_bound ? loop->nb_iterations_upper_bound.ulow() + 1 : 0);
                absorb(hash, loop->any_estimate ? loop->nb_iterations_estimate.ulow() + 1 : 0);
            }
    if (cgraph_node *node = mirroring_node()) {
        absorb(hash, word_at(node->count));
        for_each_call(node,
                      [&](cgraph_edge *call, basic_block) { absorb(hash, word_at(call->count)); });
    }
    return hash;
}
