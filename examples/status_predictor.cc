/* A predictor that knows something the facts do not: an integer that a function returns under
   `warn_unused_result` is a status, and is nearly always 0. */
#include <gcc-plugin.h>
// clang-format off
#include <backend.h>
#include <tree.h>
#include <gimple.h>
#include <gimple-iterator.h>
#include <stringpool.h>
#include <attribs.h>
// clang-format on

#include <odds.h>

int plugin_is_GPL_compatible;

static bool is_status(tree value)
{
    if (TREE_CODE(value) != SSA_NAME || TREE_CODE(TREE_TYPE(value)) != INTEGER_TYPE)
        return false;
    const gcall *call = dyn_cast<gcall *>(SSA_NAME_DEF_STMT(value));
    tree type = call ? gimple_call_fntype(call) : NULL_TREE;
    return type && lookup_attribute("warn_unused_result", TYPE_ATTRIBUTES(type));
}

static double predict(const odds_api *odds, const odds_arm *arm, void *)
{
    edge taken = static_cast<edge>(odds->gcc_object(arm->function, ODDS_EDGE, arm->edge));
    const gcond *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_nondebug_bb(taken->src)));
    bool is_success = test && is_status(gimple_cond_lhs(test)) &&
                      integer_zerop(gimple_cond_rhs(test)) &&
                      strcmp(odds->fact_text(arm, "relation"), "eq") == 0;
    return is_success ? 0.98 : -1;
}

static void start(const odds_api *odds)
{
    if (const char *obstacle = odds->add_predictor("status_ok", ODDS_FIRST_MATCH, predict, NULL))
        fprintf(stderr, "status_predictor: %s\n", obstacle);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int plugin_init(plugin_name_args *plugin, plugin_gcc_version *)
{
    return odds_connect(plugin->base_name, start);
}
