/* The switch keeps all of its cases, so its table stays dense and its meaning plainly the same.
   The test gets a block above the switch, and joins the case in a new empty block. Every name that
   reached the switch therefore reaches both, and no PHI, latch or preheader changes. */
#include "plugin/switches.h"

#include "plugin/core.h"

static tree append(gimple_stmt_iterator *end, location_t location, gassign *assignment)
{
    gimple_set_location(assignment, location);
    gsi_insert_after(end, assignment, GSI_NEW_STMT);
    return gimple_assign_lhs(assignment);
}

static void append_test(basic_block block, const gswitch *choice, tree label)
{
    gimple_stmt_iterator end = gsi_last_bb(block);
    location_t location = gimple_location(choice);
    tree value = gimple_switch_index(choice), limit = CASE_LOW(label);
    if (CASE_HIGH(label)) {
        /* Unsigned, so that values under the range wrap around to above it. */
        tree type = build_nonstandard_integer_type(TYPE_PRECISION(TREE_TYPE(value)), true);
        tree low = fold_convert(type, limit);
        value = append(&end, location, gimple_build_assign(make_ssa_name(type), NOP_EXPR, value));
        value = append(&end, location,
                       gimple_build_assign(make_ssa_name(type), MINUS_EXPR, value, low));
        limit = int_const_binop(MINUS_EXPR, fold_convert(type, CASE_HIGH(label)), low);
    }
    gcond *test =
        gimple_build_cond(CASE_HIGH(label) ? LE_EXPR : EQ_EXPR, value,
                          wide_int_to_tree(TREE_TYPE(value), wi::to_widest(limit)), NULL, NULL);
    gimple_set_location(test, location);
    gsi_insert_after(&end, test, GSI_NEW_STMT);
}

static bool can_be_tested(tree value, tree label)
{
    tree type = TREE_TYPE(value);
    return TREE_CODE(value) == SSA_NAME && TYPE_PRECISION(type) <= MAX_FIXED_MODE_SIZE &&
           int_fits_type_p(CASE_LOW(label), type) &&
           (!CASE_HIGH(label) || int_fits_type_p(CASE_HIGH(label), type));
}

bool test_case_first(int number, int chosen)
{
    basic_block block = subject_block(number);
    gimple_stmt_iterator last = gsi_last_bb(block);
    gswitch *choice = as_a<gswitch *>(gsi_stmt(last));
    tree label = gimple_switch_label(choice, chosen + 1);
    if (!can_be_tested(gimple_switch_index(choice), label))
        return false;
    free_dominance_info(CDI_DOMINATORS);
    free_dominance_info(CDI_POST_DOMINATORS);
    gsi_prev(&last);
    edge miss =
        gsi_end_p(last) ? split_block_after_labels(block) : split_block(block, gsi_stmt(last));
    basic_block rest = miss->dest,
                join = split_edge(gimple_switch_edge(subject, choice, chosen + 1));
    edge old = single_pred_edge(join), hit = make_edge(block, join, EDGE_TRUE_VALUE), arm;
    append_test(block, choice, label);
    miss->flags = (miss->flags & ~EDGE_FALLTHRU) | EDGE_FALSE_VALUE;
    hit->probability = old->probability;
    miss->probability = hit->probability.invert();
    rest->count = miss->count();
    if (miss->probability.to_reg_br_prob_base() == 0)
        return true;
    edge_iterator next;
    FOR_EACH_EDGE (arm, next, rest->succs)
        arm->probability = arm == old ? profile_probability::guessed_never()
                                      : arm->probability / miss->probability;
    return true;
}
