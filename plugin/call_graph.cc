#include "plugin/call_graph.h"

using odds::array_grow;

static bool is_main(tree declaration)
{
    return DECL_NAME(declaration) && TREE_PUBLIC(declaration) &&
           id_equal(DECL_ASSEMBLER_NAME(declaration), "main");
}

static int routine_for(odds::call_graph *graph, odds::index_map *known, cgraph_node *node)
{
    int *index = odds::index_map_at(known, (uintptr_t)node);
    if (*index != odds::NONE)
        return *index;
    tree declaration = node->decl;
    profile_count count = node->count.ipa();
    bool starts = DECL_STATIC_CONSTRUCTOR(declaration) || DECL_STATIC_DESTRUCTOR(declaration) ||
                  (node->definition && is_main(declaration));
    odds::routine routine = {};
    routine.name = DECL_NAME(declaration) ? IDENTIFIER_POINTER(DECL_NAME(declaration)) : NULL;
    routine.function = declaration;
    routine.flags = (node->definition ? odds::ROUTINE_HAS_BODY : 0) |
                    (starts ? odds::ROUTINE_STARTS : 0) |
                    (node->local ? 0 : odds::ROUTINE_EXPOSED) |
                    (node->address_taken ? odds::ROUTINE_ADDRESSED : 0) |
                    (TREE_THIS_VOLATILE(declaration) ? odds::ROUTINE_NORETURN : 0) |
                    (count.initialized_p() ? odds::ROUTINE_COUNTED : 0);
    routine.entries = count.initialized_p() ? (double)count.to_gcov_type() : 0;
    *ARRAY_ADD(graph->routines) = routine;
    return *index = graph->routines.count - 1;
}

static void add_call(odds::call_graph *graph, cgraph_edge *call, int callee)
{
    const ipa_call_summary *summary = ipa_call_summaries ? ipa_call_summaries->get(call) : NULL;
    /* Loops are unknown in code that is not optimised. */
    bool in_loop = !summary || summary->loop_depth || !opt_for_fn(call->caller->decl, optimize);
    *ARRAY_ADD(graph->calls) = {callee, call->sreal_frequency().to_double(), in_loop};
}

bool read_call_graph(odds::call_graph *graph)
{
    odds::index_map known = {};
    cgraph_node *node;
    bool has_main = false;
    *ARRAY_ADD(graph->routines) = {};
    FOR_EACH_DEFINED_FUNCTION(node)
    {
        if (node->alias || node->inlined_to)
            continue;
        int caller = routine_for(graph, &known, node), first = graph->calls.count;
        for (cgraph_edge *call = node->callees; call; call = call->next_callee)
            add_call(graph, call,
                     routine_for(graph, &known, call->callee->ultimate_alias_target()));
        for (cgraph_edge *call = node->indirect_calls; call; call = call->next_callee)
            add_call(graph, call, odds::ROUTINE_POINTER);
        graph->routines.items[caller].first_call = first;
        graph->routines.items[caller].call_count = graph->calls.count - first;
        has_main |= is_main(node->decl);
    }
    odds::index_map_free(&known);
    return has_main && (in_lto_p || flag_whole_program);
}

uint64_t key_of(const void *function)
{
    cgraph_node *node = cgraph_node::get((tree)function);
    while (node && node->clone_of)
        node = node->clone_of;
    tree original = !node                   ? (tree)function
                    : node->former_clone_of ? node->former_clone_of
                                            : node->decl;
    return (uint64_t)DECL_UID(original) + 1;
}

/* The link's planning streams declarations but not bodies. It has merged identical functions by
   now, so an attribute no longer keeps them apart. */
static const char attribute_name[] = "odds note";

void carry_note(const void *function, const void *note, size_t size)
{
    tree holder = (tree)function;
    if (flag_wpa)
        DECL_ATTRIBUTES(holder) = tree_cons(
            get_identifier(attribute_name),
            build_tree_list(NULL_TREE, build_string(size, static_cast<const char *>(note))),
            DECL_ATTRIBUTES(holder));
}

void collect_note(const void *function, void *note, size_t size)
{
    tree attribute = lookup_attribute(attribute_name, DECL_ATTRIBUTES((tree)function));
    tree bytes = attribute ? TREE_VALUE(TREE_VALUE(attribute)) : NULL_TREE;
    if (bytes && (size_t)TREE_STRING_LENGTH(bytes) == size)
        memcpy(note, TREE_STRING_POINTER(bytes), size);
}
