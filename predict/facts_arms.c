/* Facts about where an arm leads. */
#include "predict/extract.h"
#include "predict/texts.h"

#include <stdio.h>

/* How much of a target is read. Many arms can share one. */
enum { MAX_STATEMENTS = 24, MAX_NAMED_CALLS = 4, MAX_CHAIN = 8 };

static void extract_tallies(const struct survey *survey, int e, struct arm_facts *facts)
{
    union tally path = survey_path(survey, e);
    facts->path_size = path.size;
    facts->path_calls = path.calls;
    facts->path_stores = path.stores;
    facts->path_branches = path.branches;
    facts->path_loops = path.loops;
    facts->path_strings = path.strings;
    facts->path_errors = path.errors;
    facts->path_upkeep = path.upkeep;
    facts->path_indirect = path.indirect;
    facts->path_recursion = path.recursion;
    facts->path_cold = path.cold;
    facts->path_gotos = path.gotos;
    facts->path_continues = path.continues;
    facts->path_early_returns = path.early_returns;

    int target = edge_target(survey->graph, e);
    if (survey->graph->blocks.items[target].pred_count > 1)
        return;
    const union tally *region = &survey->blocks[target].region;
    facts->region_size = region->size;
    facts->region_calls = region->calls;
    facts->region_stores = region->stores;
    facts->region_loads = region->loads;
    facts->region_arithmetic = region->arithmetic;
    facts->region_loops = region->loops;
    facts->region_errors = region->errors;
    facts->region_recursion = region->recursion;
}

static enum result result_of(const struct subject *subject, int value)
{
    const struct summary *summary = subject->survey->summary;
    if (value == NONE)
        return RESULT_none;
    const struct value *known = &summary->values.items[value];
    if (summary->return_sort == SORT_none)
        return RESULT_nothing;
    if (known->form == FORM_INTEGER && known->constant == 0)
        return summary->return_sort == SORT_pointer ? RESULT_null : RESULT_zero;
    if (known->form == FORM_INTEGER && known->constant <= 1)
        return known->constant == 1 ? RESULT_one : RESULT_negative;
    if (known->form >= FORM_INTEGER)
        return RESULT_constant;
    if (values_alike(summary, value, subject->test.left))
        return RESULT_tested;
    return defined_by(summary, value, OP_CALL) ? RESULT_call : RESULT_variable;
}

/* Names the first calls on the arm's path, which follows its target's post-dominators. */
static void extract_calls(const struct subject *subject, int e, struct arm_facts *facts)
{
    const struct survey *survey = subject->survey;
    const struct summary *summary = survey->summary;
    char names[256] = "";
    int wanted = subject->with_texts ? MAX_NAMED_CALLS : 1, found = 0, length = 0;
    int b = edge_target(survey->graph, e);
    for (int seen = 0, steps = 0;
         seen < facts->path_calls && found < wanted && b != NONE && steps < MAX_CHAIN; steps++) {
        int read = 0;
        FOR_STATEMENTS (statement, summary, b) {
            if (!survey->blocks[b].own.calls || found == wanted || read++ > 2 * MAX_STATEMENTS)
                break;
            const struct callee *callee =
                statement->operation == OP_CALL ? &summary->callees.items[statement->index] : NULL;
            if (!callee || callee->flags & (CALLEE_CHEAP | CALLEE_HARMLESS) || !callee->name)
                continue;
            if (found++ == 0)
                facts->call_topic = name_topic(callee->name);
            if (subject->with_texts && length < (int)sizeof names)
                length += snprintf(names + length, sizeof names - length, "%s%s", length ? " " : "",
                                   callee->name);
        }
        seen += survey->blocks[b].own.calls;
        b = survey->shape->after.parent[b];
    }
    facts->calls = text_number(names);
}

static bool reads_place_of(const struct summary *summary, int value, const struct statement *store)
{
    const struct statement *load = defined_by(summary, value_root(summary, value, false), OP_LOAD);
    return load && load->key == store->key;
}

static void extract_uses(const struct subject *subject, int target, struct arm_facts *facts)
{
    const struct summary *summary = subject->survey->summary;
    int left = value_stripped(summary, subject->test.left), read = 0;
    FOR_STATEMENTS (statement, summary, target) {
        if (read++ == MAX_STATEMENTS)
            break;
        if (statement->operation == OP_PHI)
            continue;
        for (int i = 0; i < statement->operand_count && left != NO_VALUE; i++) {
            int used = operand(summary, statement, i);
            if (used != left && used != subject->test.left)
                continue;
            facts->uses_value = true;
            facts->dereferences |=
                i == 0 && (statement->operation == OP_LOAD || statement->operation == OP_STORE);
        }
        if (statement->operation == OP_STORE)
            facts->overwrites |= reads_place_of(summary, left, statement) ||
                                 reads_place_of(summary, subject->test.right, statement);
    }
}

/* What the arm feeds to the PHIs of the first join after it. */
static void extract_phi_inputs(const struct subject *subject, int e, struct arm_facts *facts)
{
    const struct shape *shape = subject->survey->shape;
    const struct graph *graph = shape->graph;
    const struct summary *summary = shape->summary;
    const struct block *target = &graph->blocks.items[edge_target(graph, e)];
    if (target->pred_count == 1 && target->succ_count == 1)
        e = shape_skip_empty(shape, target->first_succ);
    int join = edge_target(graph, e), l = graph->blocks.items[subject->block].loop, read = 0;
    int root = decision_root(summary, join, false);
    FOR_STATEMENTS (phi, summary, join) {
        if (phi->operation != OP_PHI || read++ == MAX_STATEMENTS)
            break;
        int input = shape_phi_input(shape, phi, e);
        if (!is_integer(summary, subject->test.right))
            facts->selects |= values_alike(summary, input, subject->test.left) ||
                              values_alike(summary, input, subject->test.right);
        if (!is_integer(summary, input))
            continue;
        facts->sets_constants++;
        if (phi->result == root && l != NONE && graph->blocks.items[join].loop == l &&
            graph->blocks.items[join].succ_count == 2) {
            int taken =
                edge_given(graph, summary, join, root, summary->values.items[input].constant);
            facts->sets_exit |= taken != NONE && survey_exits(subject->survey, taken);
        }
    }
}

static bool branches_to(const struct shape *shape, int block, int landing)
{
    if (!ending(shape->summary, block, OP_BRANCH))
        return false;
    FOR_SUCCS (e, shape->graph, block)
        if (shape_landing(shape, e) == landing)
            return true;
    return false;
}

static int chain_length(const struct shape *shape, int block, int shared)
{
    int length = 0;
    for (; length < MAX_CHAIN && branches_to(shape, block, shared); length++) {
        int first = shape->graph->blocks.items[block].first_succ;
        block = shape_landing(shape, first + (shape_landing(shape, first) == shared &&
                                              shape->graph->blocks.items[block].succ_count > 1));
    }
    return length;
}

/* How the branch fits into a chain of && and ||, or of tests of one value. */
static void extract_chain(const struct subject *subject, int e, int landing,
                          struct arm_facts *facts)
{
    const struct shape *shape = subject->survey->shape;
    const struct graph *graph = shape->graph;
    const struct summary *summary = shape->summary;
    for (int b = subject->block;
         facts->shares_previous < MAX_CHAIN && graph->blocks.items[b].pred_count == 1;
         facts->shares_previous++) {
        b = shape->before.parent[b];
        if (b == NONE || !branches_to(shape, b, landing))
            break;
    }
    const struct statement *next = ending(summary, landing, OP_BRANCH);
    facts->next_relation = RELATION_default;
    if (!next)
        return;
    struct test test = branch_test(summary, next);
    facts->next_relation = test.relation;
    facts->retests =
        landing != subject->block && values_alike(summary, value_root(summary, test.left, false),
                                                  value_root(summary, subject->test.left, false));
    if (graph->blocks.items[subject->block].succ_count == 2)
        FOR_SUCCS (other, graph, subject->block)
            if (other != e)
                facts->shares_next = chain_length(shape, landing, shape_landing(shape, other));
}

void extract_arm(const struct subject *subject, int e, struct arm_facts *facts)
{
    const struct survey *survey = subject->survey;
    const struct graph *graph = survey->graph;
    int target = edge_target(graph, e), landing = shape_landing(survey->shape, e);
    int l = graph->blocks.items[subject->block].loop;
    facts->is_true = !!(graph->edges.items[e].flags & EDGE_IF_TRUE);
    facts->comes_first = target == subject->block + 1;
    facts->gcc = (int)(probability_to_double(graph->edges.items[e].probability) * MILLION + 0.5);
    facts->exits = survey_exits(survey, e);
    facts->noreturn = survey->shape->doomed[target] && !survey->shape->doomed[subject->block];
    facts->trips = facts->exits ? survey->blocks[subject->block].trips : 0;
    facts->is_back = l != NONE && landing == graph->loops.items[l].header;
    facts->target_size = survey->blocks[landing].own.size;
    facts->target_preds = graph->blocks.items[landing].pred_count;
    facts->skips = dominates(&survey->shape->after, landing, subject->block);
    facts->returns = result_of(subject, survey->returned[e]);
    facts->return_distance = survey->blocks[target].return_distance;
    extract_tallies(survey, e, facts);
    extract_calls(subject, e, facts);
    extract_uses(subject, landing, facts);
    extract_phi_inputs(subject, e, facts);
    extract_chain(subject, e, landing, facts);
}
