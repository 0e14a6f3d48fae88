/* Facts about where a branch lies and which values take each arm. */
#include "predict/extract.h"

#include "predict/counters.h"
#include "predict/digest.h"
#include "predict/texts.h"

#include <math.h>

/* How far back to look for branches on the same value. */
enum { NEARBY = 12 };

static enum relation edge_relation(const struct graph *graph, const struct summary *summary, int e)
{
    const struct statement *branch = ending(summary, edge_source(graph, e), OP_BRANCH);
    if (!branch)
        return RELATION_case;
    enum relation relation = branch_test(summary, branch).relation;
    return graph->edges.items[e].flags & EDGE_IF_TRUE ? relation : relation_opposite(relation);
}

static void extract_loop(const struct survey *survey, int b, struct branch_facts *facts)
{
    int l = survey->graph->blocks.items[b].loop;
    if (l == NONE)
        return;
    const struct loop *loop = &survey->graph->loops.items[l];
    const struct loop_survey *found = &survey->loops[l];
    facts->loop_depth = found->depth;
    facts->loop_exits = found->exits;
    facts->loop_exits_before = survey->blocks[b].exits_before;
    facts->loop_is_counted = found->counted;
    facts->loop_size = found->body.size;
    facts->loop_calls = found->body.calls;
    facts->loop_writing_calls = found->writing_calls;
    facts->loop_opaque_calls = found->opaque_calls;
    facts->loop_stores = found->body.stores;
    facts->loop_loads = found->body.loads;
    facts->loop_branches = found->body.branches;
    facts->loop_arithmetic = found->body.arithmetic;
    facts->loop_carries = found->carries;
    facts->loop_is_guarded = true;
    if (survey->graph->blocks.items[loop->header].succ_count == 2)
        FOR_SUCCS (e, survey->graph, loop->header)
            facts->loop_is_guarded &=
                loop_contains(survey->graph, l, edge_target(survey->graph, e));
    facts->loop_inner_loops = loop->last_inner - l;
    facts->loop_recurses = found->body.recursion > 0;
    facts->loop_trips = (int)fmin(found->trips && found->trips < MAX_PREDICTED_TRIPS
                                      ? found->trips
                                      : fmax(found->trips, loop->expected_trips),
                                  MILLION);
    facts->loop_max_trips = (int)fmin(loop->likely_max_trips, MILLION);
    facts->is_header = loop->header == b;
    facts->every_trip = dominates(&survey->shape->before, b, found->last_common_block);
}

static void extract_place(const struct subject *subject, struct branch_facts *facts)
{
    const struct survey *survey = subject->survey;
    const struct summary *summary = survey->summary;
    const struct block_survey *block = &survey->blocks[subject->block];
    extract_loop(survey, subject->block, facts);
    facts->block_size = block->own.size;
    facts->block_calls = block->own.calls;
    facts->block_stores = block->own.stores;
    facts->block_preds = survey->graph->blocks.items[subject->block].pred_count;
    facts->branches_before = block->branches_before;
    facts->nesting = block->nesting;
    facts->entered_by = block->deciding_edge == NONE
                            ? RELATION_default
                            : edge_relation(survey->graph, summary, block->deciding_edge);
    double frequency = block_frequency(survey->graph, subject->block);
    facts->gcc_frequency = ilogb(fmax(frequency * frequency, 1e-9));
    facts->is_doomed = survey->shape->doomed[subject->block];
    facts->function_name = subject->with_texts ? text_number(summary->function.name) : 0;
    facts->function_topic = name_topic(summary->function.name);
    facts->function_size = survey->blocks[GRAPH_ENTRY].region.size;
    facts->function_loops = survey->graph->loops.count;
    facts->function_calls = survey->blocks[GRAPH_ENTRY].region.calls;
    facts->function_arithmetic = survey->blocks[GRAPH_ENTRY].region.arithmetic;
    facts->function_parameters = summary->parameter_count;
    facts->function_type = summary->return_sort;
    facts->function_is_private = !!(summary->function.flags & CALLEE_PRIVATE);
    facts->function_is_inline = !!(summary->function.flags & CALLEE_INLINE);
    facts->function_runs_once = !!(summary->function.flags & CALLEE_RUNS_ONCE);
}

static void extract_earlier_tests(const struct subject *subject, struct branch *branch,
                                  struct arm *arms)
{
    const struct shape *shape = subject->survey->shape;
    const struct summary *summary = shape->summary;
    int left = value_root(summary, subject->test.left, false),
        above = shape->before.parent[subject->block];
    for (int steps = 0; above != NONE && steps < NEARBY;
         steps++, above = shape->before.parent[above]) {
        const struct statement *earlier = ending(summary, above, OP_BRANCH);
        if (!earlier)
            continue;
        struct test test = branch_test(summary, earlier);
        if (!values_alike(summary, value_root(summary, test.left, false), left))
            continue;
        branch->facts.tested_before++;
        if (!values_alike(summary, test.left, subject->test.left) ||
            !values_alike(summary, test.right, subject->test.right))
            continue;
        FOR_SUCCS (e, shape->graph, above) {
            int target = edge_target(shape->graph, e);
            if (shape->graph->blocks.items[target].pred_count == 1 &&
                dominates(&shape->before, target, subject->block))
                for (int i = 0; i < branch->facts.arms; i++)
                    arms[i].facts.repeats |=
                        arms[i].facts.relation == (int)edge_relation(shape->graph, summary, e);
        }
    }
}

/* Arms are in the order of their edges. */
static struct arm *arm_of_edge(const struct branch *branch, struct arm *arms, int e)
{
    int i = e - arms[0].edge;
    if (i >= branch->facts.arms)
        i = branch->facts.arms - 1;
    while (i >= 0 && arms[i].edge != e)
        i--;
    return i < 0 ? NULL : &arms[i];
}

static void extract_cases(const struct summary *summary, const struct statement *choice,
                          const struct branch *branch, struct arm *arms)
{
    for (const struct case_range *range = &summary->cases.items[choice->index];; range++) {
        struct arm *arm = arm_of_edge(branch, arms, range->edge);
        if (range->low > range->high) {
            if (arm)
                arm->facts.relation = RELATION_default;
            return;
        }
        if (!arm)
            continue;
        if (!arm->facts.cases)
            arm->facts.first_case = clamped(range->low);
        arm->facts.cases =
            clamped(arm->facts.cases + 1 +
                    (int64_t)fmin((double)range->high - (double)range->low, MILLION));
    }
}

static void extract_case_order(const struct graph *graph, const struct branch *branch,
                               struct arm *arms)
{
    /* Only the first few places tell anything, so only they are found. */
    for (int i = 0; i < branch->facts.arms; i++)
        arms[i].facts.case_order = NEARBY;
    for (int place = 0; place < NEARBY && place < branch->facts.arms; place++) {
        struct arm *first = NULL;
        for (struct arm *arm = arms; arm < arms + branch->facts.arms; arm++)
            if (arm->facts.case_order == NEARBY &&
                (!first || edge_target(graph, arm->edge) < edge_target(graph, first->edge)))
                first = arm;
        if (first)
            first->facts.case_order = place;
    }
}

/* What constants and front ends say of the arm that will be taken. */
static void extract_known_inputs(const struct subject *subject, const struct branch *branch,
                                 struct arm *arms)
{
    const struct graph *graph = subject->survey->graph;
    const struct summary *summary = subject->survey->summary;
    int root = decision_root(summary, subject->block, true);
    const struct statement *expect = defined_by(summary, root, OP_EXPECT),
                           *phi = defined_by(summary, root, OP_PHI);
    if (expect && expect->detail != MOTIVE_user) {
        int64_t expected = summary->values.items[operand(summary, expect, 1)].constant;
        struct arm *arm =
            arm_of_edge(branch, arms, edge_given(graph, summary, subject->block, root, expected));
        if (arm)
            arm->facts.planted = expect->detail;
    }
    const struct statement *call =
        defined_by(summary, decision_root(summary, subject->block, false), OP_CALL);
    if (call) {
        struct digest digest = digest_of(&summary->callees.items[call->index]);
        for (int i = 0; i < DIGEST_CONSTANTS && digest.constants[i].percent; i++) {
            struct arm *arm = arm_of_edge(branch, arms,
                                          edge_given(graph, summary, subject->block, call->result,
                                                     digest.constants[i].value));
            if (arm)
                arm->facts.returned_share += digest.constants[i].percent;
        }
    }
    if (!phi || phi->operand_count > 64)
        return;
    for (int i = 0; i < phi->operand_count; i++) {
        const struct value *input = &summary->values.items[operand(summary, phi, i)];
        struct arm *arm =
            input->form != FORM_INTEGER
                ? NULL
                : arm_of_edge(branch, arms,
                              edge_given(graph, summary, subject->block, root, input->constant));
        if (arm)
            arm->facts.merged_share += 100 / phi->operand_count;
    }
}

static void extract_counter_share(const struct subject *subject, const struct branch *branch,
                                  struct arm *arms)
{
    /* The test that ends the loop comes one time more than the body. */
    int trips = branch->facts.loop_trips - 1;
    if (branch->facts.arms != 2 || trips < 1 || arms[0].facts.exits || arms[1].facts.exits)
        return;
    trips = trips < MAX_PREDICTED_TRIPS ? trips : MAX_PREDICTED_TRIPS;
    int taken = counter_trips_taking(subject->survey->shape, arms[0].edge, trips);
    if (taken == NONE)
        return;
    arms[0].facts.counter_share = (int)((int64_t)MILLION * (4 * taken + 1) / (4 * trips + 2));
    arms[1].facts.counter_share = MILLION - arms[0].facts.counter_share;
}

static void extract_branch(struct subject *subject, const double *hints, struct branches *branches)
{
    const struct survey *survey = subject->survey;
    const struct summary *summary = survey->summary;
    const struct statement *test = ending(summary, subject->block, OP_BRANCH),
                           *choice = ending(summary, subject->block, OP_SWITCH);
    subject->test = test ? branch_test(summary, test)
                         : (struct test){choice ? operand(summary, choice, 0) : NO_VALUE, NO_VALUE,
                                         RELATION_case};
    struct branch *branch = ARRAY_ADD(branches->all);
    *branch = (struct branch){.block = subject->block, .first_arm = branches->arms.count};
    FOR_SUCCS (e, survey->graph, subject->block) {
        if (!survey->shape->is_arm[e])
            continue;
        struct arm *arm = ARRAY_ADD(branches->arms);
        *arm = (struct arm){.edge = e};
        arm->facts.relation = edge_relation(survey->graph, summary, e);
        arm->facts.hinted = hints[e] >= 0;
        arm->facts.hint = hints[e] >= 0 ? (int)(hints[e] * MILLION + 0.5) : 0;
        extract_arm(subject, e, &arm->facts);
        branch->facts.arms++;
    }
    struct arm *arms = branch_arms(branches, branch);
    extract_place(subject, &branch->facts);
    extract_operands(subject, &branch->facts);
    branch->facts.safe_from_calls = subject->with_texts && is_safe_from_calls(subject);
    extract_known_inputs(subject, branch, arms);
    extract_counter_share(subject, branch, arms);
    if (choice) {
        extract_cases(summary, choice, branch, arms);
        extract_case_order(survey->graph, branch, arms);
    }
    if (test)
        extract_earlier_tests(subject, branch, arms);
}

void extract_branches(const struct shape *shape, const double *hints, bool with_texts,
                      struct branches *branches)
{
    struct survey survey;
    survey_make(&survey, shape);
    branches->all.count = branches->arms.count = 0;
    FOR_BLOCKS (b, shape->graph)
        if (shape->before.size[b] && shape_arm_count(shape, b) > 1)
            extract_branch(
                &(struct subject){.survey = &survey, .block = b, .with_texts = with_texts}, hints,
                branches);
    survey_free(&survey);
}
