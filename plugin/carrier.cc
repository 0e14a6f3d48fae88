/* The text is an attribute of the RESULT_DECL. That is streamed with the body and copied to clones,
   and a link without the plugin ignores it. On the function itself, it would keep identical
   functions from being merged. */
#include "plugin/carrier.h"

#include "plugin/core.h"

/* The space keeps it out of users' reach. */
static const char attribute_name[] = "odds carried";

void carry(const char *text)
{
    tree holder = DECL_RESULT(subject->decl);
    if (!flag_generate_lto || !holder)
        return;
    tree argument = build_tree_list(NULL_TREE, build_string(strlen(text) + 1, text));
    DECL_ATTRIBUTES(holder) =
        tree_cons(get_identifier(attribute_name), argument, DECL_ATTRIBUTES(holder));
}

static void collect_own(cgraph_node *node, void (*receive)(const char *text))
{
    /* The inliner is about to load the same body. */
    cgraph_node *original = node;
    while (original->clone_of)
        original = original->clone_of;
    if (original->has_gimple_body_p())
        original->get_untransformed_body();
    tree holder = DECL_RESULT(original->decl);
    if (tree attribute =
            holder ? lookup_attribute(attribute_name, DECL_ATTRIBUTES(holder)) : NULL_TREE)
        receive(TREE_STRING_POINTER(TREE_VALUE(TREE_VALUE(attribute))));
}

static void collect_from(cgraph_node *node, void (*receive)(const char *text))
{
    /* A thunk has no body to load, though its original seems to once that has been compiled. */
    if (!node->thunk)
        collect_own(node, receive);
    for (cgraph_edge *call = node->callees; call; call = call->next_callee)
        if (!call->inline_failed)
            collect_from(call->callee, receive);
}

void collect_carried(void (*receive)(const char *text))
{
    if (in_lto_p)
        collect_from(subject_node(), receive);
}
