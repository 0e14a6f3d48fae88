#include "predict/extract.h"

enum relation edge_relation(const struct graph *graph, const struct summary *summary, int e)
{
    const struct statement *branch = ending(summary, edge_source(graph, e), OP_BRANCH);
    if (!branch)
        return RELATION_case;
    enum relation relation = branch_test(summary, branch).relation;
    return graph->edges.items[e].flags & EDGE_IF_TRUE ? relation : relation_opposite(relation);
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
    extract_place(subject, &branch->facts);
    extract_operands(subject, &branch->facts);
    branch->facts.safe_from_calls = subject->with_texts && is_safe_from_calls(subject);
    extract_picks(subject, branch, branch_arms(branches, branch));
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
