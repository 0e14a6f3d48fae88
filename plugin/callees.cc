#include "plugin/callees.h"

#include "plugin/call_graph.h"
#include "plugin/effects.h"

using odds::array_grow;

static const void *this_function()
{
    return subject->decl;
}

static const void *declaration_named(const char *symbol)
{
    cgraph_node *node = function_named(symbol);
    return node ? node->decl : NULL;
}

static const char *function_symbol(const void *function)
{
    return symbol_of((tree)function);
}

static tree callee_of(rtx_insn *insn)
{
    rtx call = get_call_rtx_from(insn);
    tree target = call ? MEM_EXPR(XEXP(call, 0)) : NULL_TREE;
    return target && TREE_CODE(target) == FUNCTION_DECL ? target : NULL_TREE;
}

static void read_sites(int number, odds::call_sites *sites)
{
    basic_block block = subject_block(number);
    rtx_insn *insn;
    sites->all.count = 0;
    if (number < NUM_FIXED_BLOCKS)
        return;
    if (subject_is_rtl()) {
        FOR_BB_INSNS (block, insn)
            if (CALL_P(insn))
                *ARRAY_ADD(sites->all) = {callee_of(insn), LOCATION_LOCUS(INSN_LOCATION(insn))};
        return;
    }
    for (gimple *statement = bb_seq(block); statement; statement = statement->next)
        if (is_gimple_call(statement) && !gimple_call_internal_p(statement))
            *ARRAY_ADD(sites->all) = {gimple_call_fndecl(statement),
                                      LOCATION_LOCUS(gimple_location(statement))};
}

static bool accesses_memory(int number)
{
    for (gimple *statement = bb_seq(subject_block(number)); statement; statement = statement->next)
        if (is_gimple_assign(statement) && gimple_vuse(statement) && !gimple_clobber_p(statement))
            return true;
    return false;
}

const struct odds::host_calls gcc_calls = {
    .this_function = this_function,
    .function_named = declaration_named,
    .symbol_of = function_symbol,
    .read_sites = read_sites,
    .accesses_memory = accesses_memory,
    .read_effects = read_effects,
    .read_call_graph = read_call_graph,
    .key_of = key_of,
    .carry = carry_note,
    .collect = collect_note,
};

static const pass_data usage_pass_data = {
    IPA_PASS, "odds_calls", OPTGROUP_OTHER, TV_IPA_PROFILE, 0, 0, 0, 0, 0};

struct usage_pass : ipa_opt_pass_d {
    usage_pass()
        : ipa_opt_pass_d(usage_pass_data, g, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL)
    {
    }

    unsigned execute(function *) override
    {
        odds::usage_propagate();
        return 0;
    }
};

void calls_register(const char *plugin_name)
{
    /* Identical functions have been merged by then, and nothing is cloned or inlined yet. */
    register_pass_info usage = {new usage_pass, "cp", 1, PASS_POS_INSERT_BEFORE};
    register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &usage);
}
