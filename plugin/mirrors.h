/* The second copies that GCC keeps of the subject's numbers: in the call graph, and on jumps. */
#ifndef ODDS_PLUGIN_MIRRORS_H
#define ODDS_PLUGIN_MIRRORS_H

#include "plugin/graph.h"

/* Planning scales the call graph's counts, and the inliner brings the body along later. */
inline bool is_frozen()
{
    if (!ipa_planning_began || subject->after_inlining)
        return false;
    cgraph_node *node = cgraph_node::get(subject->decl);
    return symtab->state < EXPANSION || (node && node->ipa_transforms_to_apply.exists());
}

/* The subject's call graph node, while its counts must equal the body's. */
inline cgraph_node *mirroring_node()
{
    return subject->after_inlining || subject_is_rtl() || is_frozen()
               ? NULL
               : cgraph_node::get(subject->decl);
}

/* A speculative call is several edges that share a block's count. */
inline basic_block calling_block(const cgraph_edge *call)
{
    basic_block block = call->call_stmt && !call->speculative ? gimple_bb(call->call_stmt) : NULL;
    return block && block->index < last_basic_block_for_fn(subject) &&
                   subject_block(block->index) == block
               ? block
               : NULL;
}

template <typename Visitor> inline void for_each_call(cgraph_node *node, Visitor visit)
{
    cgraph_edge *const lists[] = {node->callees, node->indirect_calls};
    for (cgraph_edge *call : lists)
        for (; call; call = call->next_callee)
            if (basic_block block = calling_block(call))
                visit(call, block);
}

inline rtx probability_note(basic_block block)
{
    if (EDGE_COUNT(block->succs) != 2 || !JUMP_P(BB_END(block)))
        return NULL_RTX;
    for (rtx note = REG_NOTES(BB_END(block)); note; note = XEXP(note, 1))
        if (REG_NOTE_KIND(note) == REG_BR_PROB)
            return note;
    return NULL_RTX;
}

#endif
