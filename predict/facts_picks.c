/* Facts about which values pick each arm. */
#include "predict/counters.h"
#include "predict/digest.h"
#include "predict/extract.h"

#include <math.h>

/* How far back to look for branches on the same value, and how many cases to put in order. */
enum { NEARBY = 12 };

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

void extract_picks(const struct subject *subject, struct branch *branch, struct arm *arms)
{
    const struct survey *survey = subject->survey;
    const struct summary *summary = survey->summary;
    const struct statement *choice = ending(summary, subject->block, OP_SWITCH);
    extract_known_inputs(subject, branch, arms);
    extract_counter_share(subject, branch, arms);
    if (choice) {
        extract_cases(summary, choice, branch, arms);
        extract_case_order(survey->graph, branch, arms);
    }
    if (ending(summary, subject->block, OP_BRANCH))
        extract_earlier_tests(subject, branch, arms);
}
