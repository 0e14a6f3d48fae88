/* GCC has no event for the end of a pass. The next pass's gate stands in for it, which also comes
   after the clean-up that the pass asked for. */
#include "plugin/events.h"

#include "plugin/edits.h"
#include "plugin/graph.h"
#include "plugin/host.h"
#include "plugin/jump_map.h"

using odds::array_grow;

static odds::index_map number_of_pass, uses_of_name;

/* By our number for the pass; null for all but a few interprocedural ones. */
typedef unsigned (*transform_function)(cgraph_node *);
static ARRAY(transform_function) transforms;

static bool counts_follow;

/* Stays false under -E, -M and -fsyntax-only. */
static bool compiled;

static bool is_ipa(const opt_pass *pass)
{
    return pass->type == SIMPLE_IPA_PASS || pass->type == IPA_PASS;
}

/* As -fdump- spells it. Passes without a dump are numbered from their second run on. */
static const char *display_name(const opt_pass *pass)
{
    if (pass->static_pass_number > 0 && pass->name[0] != '*')
        return g->get_dumps()->get_dump_file_info(pass->static_pass_number)->swtch;
    int earlier = ++*odds::index_map_at(&uses_of_name, odds::hash_text(0, pass->name) | 1);
    return earlier ? odds::format_text("%s%d", pass->name, earlier + 1) : pass->name;
}

int number_of(const opt_pass *pass)
{
    int number = odds::index_map_find(&number_of_pass, (uintptr_t)pass);
    if (number == odds::NONE)
        number = *odds::index_map_at(&number_of_pass, (uintptr_t)pass) =
            odds::pipeline_add(display_name(pass));
    return number;
}

/* An interprocedural pass may touch any body that is in memory. */
template <typename Visitor> static void for_each_subject(const opt_pass *pass, Visitor visit)
{
    cgraph_node *node;
    if (!is_ipa(pass)) {
        if (subject_choose(cfun))
            visit(subject->funcdef_no);
        return;
    }
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        if (subject_choose(DECL_STRUCT_FUNCTION(node->decl)))
            visit(subject->funcdef_no);
}

static void on_gate(void *, void *)
{
    for_each_subject(current_pass, odds::watch_pass_ended);
}

static void on_removal(cgraph_node *node, void *)
{
    function *body = DECL_STRUCT_FUNCTION(node->decl);
    if (body && !node->clones && !node->clone_of)
        odds::roster_forget(body->funcdef_no);
}

/* Not at the start of the unit. A precompiled header holds the whole symbol table: writing one
   would save our hook's address for other processes to crash on, and reading one would drop it. */
static void hook_removals()
{
    static bool hooked;
    if (!hooked)
        symtab->add_cgraph_removal_hook(on_removal, NULL);
    hooked = true;
}

static void on_execution(void *gcc_data, void *)
{
    const opt_pass *pass = static_cast<opt_pass *>(gcc_data);
    compiled = !flag_syntax_only;
    hook_removals();
    if (pass->type == IPA_PASS) {
        /* These only plan. Bodies change later, in their transforms. */
        ipa_planning_began = true;
    } else if (pass->properties_destroyed & PROP_cfg && cfun) {
        if (subject_choose(cfun))
            odds::watch_function_ends(cfun->funcdef_no);
        odds::roster_forget(cfun->funcdef_no);
    } else {
        int number = number_of(pass);
        for_each_subject(pass, [=](int id) { odds::watch_pass_starts(id, number); });
    }
}

/* Transforms have no event, so each is wrapped. */
static unsigned on_transform(cgraph_node *node)
{
    int number = number_of(current_pass);
    if (subject_choose(cfun)) {
        odds::watch_pass_ended(subject->funcdef_no);
        odds::watch_pass_starts(subject->funcdef_no, number);
    }
    return transforms.items[number](node);
}

static void learn_passes(opt_pass *pass)
{
    for (; pass; pass = pass->next) {
        int number = number_of(pass);
        ARRAY_RESIZE(transforms, number + 1);
        if (pass->type == SIMPLE_IPA_PASS &&
            (strcmp(pass->name, "profile") == 0 || strcmp(pass->name, "afdo") == 0))
            counts_follow |= !in_lto_p && pass->gate(NULL);
        if (pass->type == IPA_PASS && static_cast<ipa_opt_pass_d *>(pass)->function_transform) {
            transform_function &transform = static_cast<ipa_opt_pass_d *>(pass)->function_transform;
            transforms.items[number] = transform;
            transform = on_transform;
        }
        learn_passes(pass->sub);
    }
}

/* By now every plugin has added its passes. */
static void on_start_unit(void *, void *)
{
    gcc::pass_manager *manager = g->get_passes();
    opt_pass *const lists[] = {manager->all_lowering_passes, manager->all_small_ipa_passes,
                               manager->all_regular_ipa_passes, manager->all_late_ipa_passes,
                               manager->all_passes};
    for (opt_pass *list : lists)
        learn_passes(list);
    ipa_planning_began = in_lto_p;
    odds::watch_start(&gcc_host, counts_follow);
    edits_start();
    if (odds::options.map)
        jump_map_start();
}

/* At the end of the unit, since the Fortran front end then frees the names behind all locations.
   The link's planning stage lacks that event, and gets here as the compiler ends. */
static void on_finish(void *, void *)
{
    /* The second compilation of -fcompare-debug would say everything again. */
    if (!compiled || flag_compare_debug || seen_error())
        return;
    compiled = false;
    odds::stage stage = flag_ltrans         ? odds::STAGE_PARTITION
                        : in_lto_p          ? odds::STAGE_LINK
                        : flag_generate_lto ? odds::STAGE_COMPILE_FOR_LINK
                                            : odds::STAGE_COMPILE;
    odds::unit unit = {in_lto_p ? dump_base_name : main_input_filename, dump_base_name,
                       version_string, stage};
    if (char *problem = odds::watch_finish(&unit))
        error_at(UNKNOWN_LOCATION, "odds: %s", problem);
}

static const pass_data estimate_pass_data = {
    GIMPLE_PASS, "odds", OPTGROUP_OTHER, TV_BRANCH_PROB, PROP_cfg | PROP_ssa, 0, 0, 0, 0};

struct estimate_pass : gimple_opt_pass {
    estimate_pass() : gimple_opt_pass(estimate_pass_data, g)
    {
    }

    unsigned execute(function *body) override
    {
        if (subject_choose(body))
            odds::watch_estimate(body->funcdef_no);
        return 0;
    }
};

static const pass_data cases_pass_data = {GIMPLE_PASS,
                                          "odds_cases",
                                          OPTGROUP_OTHER,
                                          TV_TREE_SWITCH_LOWERING,
                                          PROP_cfg | PROP_ssa,
                                          0,
                                          0,
                                          0,
                                          0};

struct cases_pass : gimple_opt_pass {
    cases_pass() : gimple_opt_pass(cases_pass_data, g)
    {
    }

    unsigned execute(function *body) override
    {
        return subject_choose(body) && odds::watch_switches(body->funcdef_no) ? TODO_cleanup_cfg
                                                                              : 0;
    }
};

void events_register(const char *plugin_name)
{
    /* After GCC's estimator and not in its place: that one also adds preheaders, which the
       checksums in .gcda files count. */
    register_pass_info estimate = {new estimate_pass, "profile_estimate", 1, PASS_POS_INSERT_AFTER};
    register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &estimate);
    /* As late as can be: .gcda checksums are long taken, and no pass will fold the test back in. */
    register_pass_info cases = {new cases_pass, "switchlower", 1, PASS_POS_INSERT_BEFORE};
    register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &cases);
    /* GCC 12 reads -fdump- options before it loads plugins. */
    if (odds::options.dump)
        g->get_dumps()->dump_switch_p("tree-odds-details");
    register_callback(plugin_name, PLUGIN_START_UNIT, on_start_unit, NULL);
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, on_gate, NULL);
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, on_execution, NULL);
    register_callback(plugin_name, PLUGIN_FINISH_UNIT, on_finish, NULL);
    register_callback(plugin_name, PLUGIN_FINISH, on_finish, NULL);
}
