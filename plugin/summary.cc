#include "plugin/summary.h"

#include "plugin/graph.h"
#include "plugin/values.h"

using odds::array_grow;

static odds::summary *summary;
static bool reads_effects;

/* The graph's edge to each target of the switch in hand, by GCC's block number. */
static ARRAY(int) edge_to;

/* By the summary's statement. */
static ARRAY(gimple *) sources;

static bool may_overwrite(int call, int load)
{
    return stmt_may_clobber_ref_p(sources.items[call], gimple_assign_rhs1(sources.items[load]));
}

static void add_operand(tree operand)
{
    int value = lower_value(summary, operand);
    *ARRAY_ADD(summary->operands) = value;
}

static int relation_of(tree_code code)
{
    switch (code) {
    case EQ_EXPR:
    case UNEQ_EXPR: return odds::RELATION_eq;
    case NE_EXPR:
    case LTGT_EXPR: return odds::RELATION_ne;
    case LT_EXPR:
    case UNLT_EXPR: return odds::RELATION_lt;
    case GE_EXPR:
    case UNGE_EXPR: return odds::RELATION_ge;
    case GT_EXPR:
    case UNGT_EXPR: return odds::RELATION_gt;
    case LE_EXPR:
    case UNLE_EXPR: return odds::RELATION_le;
    case UNORDERED_EXPR: return odds::RELATION_unordered;
    default: return odds::RELATION_ordered;
    }
}

static odds::operation operation_of(tree_code code)
{
    switch (code) {
    case NOP_EXPR:
    case CONVERT_EXPR: return odds::OP_CONVERT;
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR: return odds::OP_ADD;
    case MINUS_EXPR:
    case POINTER_DIFF_EXPR: return odds::OP_SUBTRACT;
    case MULT_EXPR: return odds::OP_MULTIPLY;
    case TRUNC_DIV_EXPR:
    case EXACT_DIV_EXPR:
    case RDIV_EXPR: return odds::OP_DIVIDE;
    case TRUNC_MOD_EXPR: return odds::OP_MODULO;
    case BIT_AND_EXPR: return odds::OP_AND;
    case BIT_IOR_EXPR: return odds::OP_OR;
    case BIT_XOR_EXPR: return odds::OP_XOR;
    case BIT_NOT_EXPR: return odds::OP_NOT;
    case LSHIFT_EXPR: return odds::OP_SHIFT_LEFT;
    case RSHIFT_EXPR: return odds::OP_SHIFT_RIGHT;
    case NEGATE_EXPR: return odds::OP_NEGATE;
    case ABS_EXPR:
    case ABSU_EXPR: return odds::OP_ABSOLUTE;
    case MIN_EXPR:
    case MAX_EXPR:
    case COND_EXPR: return odds::OP_SELECT;
    default: return TREE_CODE_CLASS(code) == tcc_comparison ? odds::OP_COMPARE : odds::OP_OTHER;
    }
}

static void lower_assignment(gassign *assignment, odds::statement *statement)
{
    tree target = gimple_assign_lhs(assignment), source = gimple_assign_rhs1(assignment);
    if (TREE_CODE(target) != SSA_NAME) {
        statement->operation = odds::OP_STORE;
        lower_access(summary, statement, target);
        add_operand(source);
    } else if (!gimple_assign_single_p(assignment)) {
        statement->operation = operation_of(gimple_assign_rhs_code(assignment));
        statement->detail = relation_of(gimple_assign_rhs_code(assignment));
        for (unsigned i = 1; i < gimple_num_ops(assignment); i++)
            add_operand(gimple_op(assignment, i));
    } else if (gimple_vuse(assignment)) {
        statement->operation = odds::OP_LOAD;
        lower_access(summary, statement, source);
    } else if (TREE_CODE(source) == ADDR_EXPR && !is_gimple_min_invariant(source)) {
        statement->operation = odds::OP_ADDRESS;
        lower_access(summary, statement, TREE_OPERAND(source, 0));
    } else if (is_gimple_val(source)) {
        statement->operation = odds::OP_CONVERT;
        add_operand(source);
    }
}

static odds::motive motive_of(const gcall *call)
{
    if (gimple_call_internal_p(call)) {
        if (gimple_call_internal_fn(call) != IFN_BUILTIN_EXPECT)
            return odds::MOTIVE_none;
        switch (TREE_INT_CST_LOW(gimple_call_arg(call, 2))) {
        case PRED_BUILTIN_EXPECT: return odds::MOTIVE_user;
        case PRED_FORTRAN_LOOP_PREHEADER: return odds::MOTIVE_loop_entered;
        case PRED_FORTRAN_OVERFLOW: return odds::MOTIVE_no_overflow;
        case PRED_FORTRAN_FAIL_ALLOC: return odds::MOTIVE_allocated;
        default: return odds::MOTIVE_usual;
        }
    }
    tree callee = gimple_call_fndecl(call);
    if (!callee || !fndecl_built_in_p(callee, BUILT_IN_NORMAL) || gimple_call_num_args(call) < 2)
        return odds::MOTIVE_none;
    built_in_function code = DECL_FUNCTION_CODE(callee);
    return code == BUILT_IN_EXPECT || code == BUILT_IN_EXPECT_WITH_PROBABILITY ? odds::MOTIVE_user
                                                                               : odds::MOTIVE_none;
}

static float expected_probability(const gcall *call)
{
    tree given = gimple_call_num_args(call) == 3 ? gimple_call_arg(call, 2) : NULL_TREE;
    if (!given || TREE_CODE(given) != REAL_CST)
        return (float)opt_for_fn(subject->decl, param_builtin_expect_probability) / 100;
    const int bits = 30;
    REAL_VALUE_TYPE scaled;
    real_ldexp(&scaled, TREE_REAL_CST_PTR(given), bits);
    return (float)MIN(MAX(real_to_integer(&scaled), 0), 1 << bits) / (1 << bits);
}

static void lower_call(gcall *call, odds::statement *statement)
{
    statement->detail = motive_of(call);
    statement->operation = statement->detail == odds::MOTIVE_none ? odds::OP_CALL : odds::OP_EXPECT;
    if (statement->operation == odds::OP_EXPECT) {
        statement->probability = expected_probability(call);
        /* Folding spreads a hint over && and ||, and gives each part the whole one's location. */
        statement->key = (uint64_t)LOCATION_LOCUS(gimple_location(call)) + 1;
    } else {
        statement->index = summary->callees.count;
        *ARRAY_ADD(summary->callees) = lower_callee(call, reads_effects);
    }
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        add_operand(gimple_call_arg(call, i));
}

static void lower_switch(const odds::graph *graph, gswitch *choice, odds::statement *statement)
{
    statement->operation = odds::OP_SWITCH;
    statement->index = summary->cases.count;
    add_operand(gimple_switch_index(choice));
    lower_range(summary, gimple_switch_index(choice));
    FOR_SUCCS (e, graph, statement->block)
        edge_to.items[gcc_edge(graph, e)->dest->index] = e;
    for (unsigned i = 1, labels = gimple_switch_num_labels(choice); i <= labels; i++) {
        tree label = gimple_switch_label(choice, i % labels), low = CASE_LOW(label),
             high = CASE_HIGH(label) ? CASE_HIGH(label) : low;
        odds::case_range range = {1, 0,
                                  edge_to.items[label_to_block(subject, CASE_LABEL(label))->index]};
        if (low) {
            range.low = (int64_t)TREE_INT_CST_LOW(low);
            range.high = MAX((int64_t)TREE_INT_CST_LOW(high), range.low);
        }
        *ARRAY_ADD(summary->cases) = range;
    }
}

static int mark_of(const gimple *prediction)
{
    switch (gimple_predict_predictor(prediction)) {
    case PRED_HOT_LABEL:
    case PRED_COLD_LABEL:
        return gimple_predict_outcome(prediction) == TAKEN ? odds::MARK_HOT : odds::MARK_COLD;
    case PRED_CONTINUE: return odds::MARK_CONTINUE;
    case PRED_TREE_EARLY_RETURN: return odds::MARK_EARLY_RETURN;
    default: return odds::MARK_GOTO;
    }
}

static void lower_details(const odds::graph *graph, gimple *source, odds::statement *statement)
{
    switch (gimple_code(source)) {
    case GIMPLE_PHI:
        statement->operation = odds::OP_PHI;
        FOR_PREDS (e, graph, statement->block)
            add_operand(gimple_phi_arg_def(source, gcc_edge(graph, e)->dest_idx));
        break;
    case GIMPLE_ASSIGN: lower_assignment(as_a<gassign *>(source), statement); break;
    case GIMPLE_CALL: lower_call(as_a<gcall *>(source), statement); break;
    case GIMPLE_SWITCH: lower_switch(graph, as_a<gswitch *>(source), statement); break;
    case GIMPLE_COND:
        statement->operation = odds::OP_BRANCH;
        statement->detail = relation_of(gimple_cond_code(source));
        add_operand(gimple_cond_lhs(source));
        add_operand(gimple_cond_rhs(source));
        lower_range(summary, gimple_cond_lhs(source));
        break;
    case GIMPLE_RETURN:
        statement->operation = odds::OP_RETURN;
        add_operand(gimple_return_retval(as_a<greturn *>(source)));
        break;
    case GIMPLE_PREDICT:
        statement->operation = odds::OP_MARK;
        statement->detail = mark_of(source);
        break;
    default: break;
    }
}

static void lower_statement(const odds::graph *graph, int block, gimple *source, tree result)
{
    odds::statement statement = {};
    statement.block = block;
    statement.first_operand = summary->operands.count;
    if (result && TREE_CODE(result) == SSA_NAME) {
        statement.result = lower_value(summary, result);
        summary->values.items[statement.result].statement = summary->statements.count;
    }
    lower_details(graph, source, &statement);
    statement.operand_count = summary->operands.count - statement.first_operand;
    *ARRAY_ADD(summary->statements) = statement;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
    *ARRAY_ADD(sources) = source;
}

static void lower_block(const odds::graph *graph, int b)
{
    basic_block block = subject_block(graph->blocks.items[b].number);
    for (gimple *phi = phi_nodes(block); phi; phi = phi->next)
        if (!virtual_operand_p(gimple_phi_result(phi)))
            lower_statement(graph, b, phi, gimple_phi_result(phi));
    for (gimple *source = bb_seq(block); source; source = source->next)
        if (!is_gimple_debug(source) && gimple_code(source) != GIMPLE_LABEL &&
            gimple_code(source) != GIMPLE_NOP && !gimple_clobber_p(source))
            lower_statement(graph, b, source, gimple_get_lhs(source));
}

void read_summary(const odds::graph *graph, odds::summary *result, bool with_effects)
{
    subject_scope scope;
    summary = result;
    reads_effects = with_effects;
    summary->function = lower_function(subject->decl);
    summary->return_sort = sort_of(TREE_TYPE(TREE_TYPE(subject->decl)));
    summary->parameter_count = list_length(DECL_ARGUMENTS(subject->decl));
    summary->statements.count = summary->operands.count = summary->callees.count = 0;
    summary->cases.count = summary->first_statement.count = sources.count = 0;
    summary->may_overwrite = may_overwrite;
    odds::value unknown = {};
    unknown.statement = odds::NONE;
    ARRAY_RESIZE(summary->values, (int)num_ssa_names);
    for (int i = 0; i < summary->values.count; i++)
        summary->values.items[i] = unknown;
    ARRAY_RESIZE(edge_to, last_basic_block_for_fn(subject));
    FOR_BLOCKS (b, graph) {
        *ARRAY_ADD(summary->first_statement) = summary->statements.count;
        if (b > odds::GRAPH_EXIT)
            lower_block(graph, b);
    }
    *ARRAY_ADD(summary->first_statement) = summary->statements.count;
}

static bool is_hint(gimple *statement)
{
    if (gimple_code(statement) == GIMPLE_PREDICT)
        return mark_of(statement) <= odds::MARK_COLD;
    gcall *call = dyn_cast<gcall *>(statement);
    tree callee = call ? gimple_call_fndecl(call) : NULL_TREE;
    return call && (motive_of(call) == odds::MOTIVE_user ||
                    (callee && lookup_attribute("hot", DECL_ATTRIBUTES(callee))));
}

bool has_hints()
{
    basic_block block;
    if (!gimple_in_ssa_p(subject))
        return false;
    FOR_EACH_BB_FN (block, subject)
        for (gimple *statement = bb_seq(block); statement; statement = statement->next)
            if (is_hint(statement))
                return true;
    return false;
}
