/* Adds a pass named "damage", which breaks the profile of the function `victim`. Arguments:
     kind=NAME    what to break; see `kinds`
     type=TYPE    gimple, rtl, ipa (a simple IPA pass) or transform (a regular one's transform)
     after=PASS   where it goes */
#include "testsuite/plugins/test_plugin.h"

static bool in_rtl()
{
    return cfun->curr_properties & PROP_rtl;
}

template <typename Test> static basic_block first_block(Test test)
{
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        if (test(block))
            return block;
    fatal_error(UNKNOWN_LOCATION, "damage: the victim has no such block");
}

static basic_block first_branch()
{
    return first_block([](basic_block block) { return EDGE_COUNT(block->succs) == 2; });
}

static class loop *first_loop()
{
    return first_block([](basic_block block) { return loop_depth(block->loop_father) > 0; })
        ->loop_father;
}

static void set_estimate(int latch_executions)
{
    first_loop()->any_estimate = true;
    first_loop()->nb_iterations_estimate = latch_executions;
}

static void scale_branch(int numerator, int denominator)
{
    for (edge e : *first_branch()->succs)
        e->probability = e->probability.apply_scale(numerator, denominator);
    if (in_rtl())
        update_br_prob_note(first_branch());
}

static basic_block first_arm()
{
    return first_block([](basic_block block) {
        return single_pred_p(block) && single_pred(block) == first_branch();
    });
}

static void triple(profile_count &count)
{
    count = count.apply_scale(3, 1);
}

static void drop_loop()
{
    mark_loop_for_removal(first_loop());
    calculate_dominance_info(CDI_DOMINATORS);
    fix_loop_structure(NULL);
    if (in_rtl())
        free_dominance_info(CDI_DOMINATORS);
}

static void heat_cold_block()
{
    first_block([](basic_block block) { return BB_PARTITION(block) == BB_COLD_PARTITION; })->count =
        ENTRY_BLOCK_PTR_FOR_FN(cfun)->count;
}

static const struct kind {
    const char *name;
    void (*inflict)();
} kinds[] = {
    {"none", [] {}},
    {"count", [] { triple(first_arm()->count); }},
    {"low", [] { scale_branch(1, 2); }},
    {"high", [] { scale_branch(5, 4); }},
    {"unset-count", [] { first_arm()->count = profile_count::uninitialized(); }},
    {"unset-probability",
     [] { EDGE_SUCC(first_branch(), 0)->probability = profile_probability::uninitialized(); }},
    {"estimate", [] { set_estimate(59); }},
    {"estimate-over-bound",
     [] {
         /* The bound need not hold, since the victim is never run. */
         record_niter_bound(first_loop(), 255, false, true);
         set_estimate(999);
     }},
    {"loop", drop_loop},
    {"call", [] { triple(cgraph_node::get(cfun->decl)->callees->count); }},
    {"entry", [] { triple(cgraph_node::get(cfun->decl)->count); }},
    {"note",
     [] {
         XINT(find_reg_note(BB_END(first_branch()), REG_BR_PROB, NULL), 0) =
             profile_probability::very_likely().to_reg_br_prob_note();
     }},
    {"cold", heat_cold_block},
};

static const kind *chosen;
static int paused_checking;

/* GCC would stop at some of the damage as this pass ends. It checks again from the next one on. */
static unsigned strike()
{
    if (strcmp(function_name(cfun), "victim") == 0) {
        chosen->inflict();
        std::swap(flag_checking, paused_checking);
    }
    return 0;
}

static void resume_checking(void *, void *)
{
    if (paused_checking)
        std::swap(flag_checking, paused_checking);
}

static unsigned strike_all()
{
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
        push_cfun(DECL_STRUCT_FUNCTION(node->decl));
        strike();
        pop_cfun();
    }
    return 0;
}

static pass_data data = {GIMPLE_PASS, "damage", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0};

template <typename Base, unsigned (*action)()> struct plain_pass : Base {
    plain_pass() : Base(data, g)
    {
    }

    unsigned execute(function *) override
    {
        return action();
    }
};

struct transform_pass : ipa_opt_pass_d {
    transform_pass()
        : ipa_opt_pass_d(
              data, g, NULL, NULL, NULL, NULL, NULL, NULL, 0,
              [](cgraph_node *) { return strike(); }, NULL)
    {
    }
};

static opt_pass *make_pass(const char *type)
{
    if (strcmp(type, "gimple") == 0)
        return new plain_pass<gimple_opt_pass, strike>;
    if (strcmp(type, "rtl") == 0) {
        data.type = RTL_PASS;
        return new plain_pass<rtl_opt_pass, strike>;
    }
    if (strcmp(type, "ipa") == 0) {
        data.type = SIMPLE_IPA_PASS;
        return new plain_pass<simple_ipa_opt_pass, strike_all>;
    }
    data.type = IPA_PASS;
    return new transform_pass;
}

static const char *argument(const plugin_name_args *plugin, const char *key)
{
    for (int i = 0; i < plugin->argc; i++)
        if (strcmp(plugin->argv[i].key, key) == 0 && plugin->argv[i].value)
            return plugin->argv[i].value;
    fatal_error(UNKNOWN_LOCATION, "damage: %s is missing", key);
}

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *)
{
    for (const kind &candidate : kinds)
        if (strcmp(candidate.name, argument(plugin, "kind")) == 0)
            chosen = &candidate;
    register_pass_info place = {make_pass(argument(plugin, "type")), argument(plugin, "after"), 1,
                                PASS_POS_INSERT_AFTER};
    register_callback(plugin->base_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &place);
    register_callback(plugin->base_name, PLUGIN_PASS_EXECUTION, resume_checking, NULL);
    return chosen == NULL;
}
