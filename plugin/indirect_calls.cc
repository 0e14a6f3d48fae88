#include "plugin/indirect_calls.h"

#include "plugin/histograms.h"

void list_indirect_calls(const odds::histograms *listed,
                         void (*receive)(const odds::indirect_call *))
{
    for_each_wanted([=](histogram_value theirs, unsigned i) {
        const odds::histogram &targets = listed->all.items[i];
        if (theirs->type != HIST_TYPE_INDIR_CALL || !targets.bin_count || !targets.bins[0].symbol)
            return false;
        cgraph_edge *edge = subject_node()->get_edge(theirs->hvalue.stmt);
        cgraph_node *target = function_named(targets.bins[0].symbol);
        if (!edge || !edge->indirect_unknown_callee || !target || !target->definition)
            return false;
        odds::indirect_call call = {};
        call.edge = edge;
        call.target = target;
        call.hits = targets.bins[0].count;
        call.total = targets.total;
        call.arguments = (int)gimple_call_num_args(theirs->hvalue.stmt);
        call.parameters = type_num_arguments(TREE_TYPE(target->decl));
        call.is_guessed = edge->speculative;
        call.guesses_are_allowed = opt_for_fn(subject->decl, flag_ipa_profile);
        call.target_is_interposable = target->get_availability() <= AVAIL_INTERPOSABLE;
        call.target_is_discardable = target->can_be_discarded_p();
        receive(&call);
        return false;
    });
}

bool is_hot_call(const odds::indirect_call *call)
{
    return static_cast<cgraph_edge *>(call->edge)->maybe_hot_p();
}

void promote(const odds::indirect_call *call)
{
    cgraph_edge *edge = static_cast<cgraph_edge *>(call->edge);
    cgraph_node *target = static_cast<cgraph_node *>(call->target);
    if (symtab_node *alias = target->can_be_discarded_p() ? NULL : target->noninterposable_alias())
        target = dyn_cast<cgraph_node *>(alias);
    profile_probability share =
        profile_probability::probability_in_gcov_type(call->hits, call->total);
    edge->make_speculative(target, edge->count.apply_probability(share.adjusted()));
    ipa_update_overall_fn_summary(edge->caller);
}

static void recount(cgraph_edge *indirect)
{
    profile_count whole = indirect->count, now = gimple_bb(indirect->call_stmt)->count;
    cgraph_edge *first = indirect->first_speculative_call_target();
    for (cgraph_edge *part = first; part; part = part->next_speculative_call_target())
        whole += part->count;
    indirect->count = now;
    for (cgraph_edge *part = first; part; part = part->next_speculative_call_target()) {
        part->count = now.apply_probability(whole.nonzero_p() ? part->count.probability_in(whole)
                                                              : profile_probability::even());
        indirect->count -= part->count;
    }
}

void recount_guessed_calls(cgraph_node *caller)
{
    for (cgraph_edge *call = caller->indirect_calls; call; call = call->next_callee)
        if (call->speculative)
            recount(call);
}
