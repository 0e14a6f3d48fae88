#include "tool/branch_reasons.h"

#include "predict/rules.h"
#include "profile/graph.h"

#include <math.h>
#include <stdio.h>

/* In log-odds; less would print as no change. */
#define LEAST_EFFECT 0.01
enum { VOTERS = 1000 };

static int count_agreements(const struct branches *branches, const struct predictor *predictor)
{
    struct replay replay = {0};
    int agreements = 0;
    for (int i = 0; i < branches->all.count && i < VOTERS; i++) {
        const struct branch *branch = &branches->all.items[i];
        replay_branch(&replay, predictor, branches, branch);
        agreements += replay_agrees(&replay, branch_arms(branches, branch));
    }
    replay_free(&replay);
    return agreements;
}

char *predictor_in_force(struct predictor *predictor, struct choices choices, bool has_said,
                         const struct branches *branches)
{
    struct predictor classic = {0};
    char *problem = predictor_choose(predictor, choices);
    if (problem || has_said || choices.model)
        return problem;
    choices.learned = false;
    problem = predictor_choose(&classic, choices);
    if (!problem && count_agreements(branches, &classic) > count_agreements(branches, predictor)) {
        rules_free(predictor);
        *predictor = classic;
    } else {
        rules_free(&classic);
    }
    return problem;
}

static const char *choice_name(const int *value, const union view *view)
{
    return facts[value - view->fact].choices[*value];
}

char *arm_label(const struct branch *branch, const struct arm *arms, int arm)
{
    union view view;
    branch_view(branch, arms, arm, &view);
    if (view.arm.relation == RELATION_default)
        return format_text("default");
    if (view.arm.relation == RELATION_case)
        return view.arm.cases > 1
                   ? format_text("case %d and %d more", view.arm.first_case, view.arm.cases - 1)
                   : format_text("case %d", view.arm.first_case);
    return format_text("%s (%s)", view.arm.is_true ? "true" : "false",
                       choice_name(&view.arm.relation, &view));
}

const char *firing_outcome(const struct predictor *predictor, const struct firing *firing)
{
    if (!firing->heeded)
        return "overruled";
    return predictor->rules.items[firing->rule].heuristic.combination == COMBINE_FIRST ? "wins"
                                                                                       : "combined";
}

static struct weighty_fact weigh(int number, const union view *view, double effect)
{
    struct weighty_fact fact = {.number = number, .factor = exp(effect)};
    if (facts[number].choices)
        snprintf(fact.setting, sizeof fact.setting, "%s = %s", facts[number].name,
                 choice_name(&view->fact[number], view));
    else
        snprintf(fact.setting, sizeof fact.setting, "%s = %d", facts[number].name,
                 view->fact[number]);
    return fact;
}

struct weighty_facts weighty_facts(const struct predictor *predictor, const struct branch *branch,
                                   const struct replay *replay)
{
    int learned = rules_find(predictor, RULES_LEARNED);
    /* Of a switch, the model's likeliest arm stands for all. */
    const struct firing *favourite = NULL;
    for (int i = 0; i < replay->reasons.firings.count; i++) {
        const struct firing *firing = &replay->reasons.firings.items[i];
        if (firing->rule == learned && firing->heeded &&
            (!favourite || firing->probability > favourite->probability))
            favourite = firing;
    }
    struct weighty_facts found = {.arm = favourite ? favourite->arm : NONE};
    if (!favourite)
        return found;
    union view view;
    double effect[FACT_COUNT] = {0};
    branch_view(branch, replay->arms.items, found.arm, &view);
    model_explain(predictor->rules.items[learned].data, &view, effect);
    while (found.count < WEIGHTY_FACTS) {
        int strongest = 0;
        for (int i = 0; i < FACT_COUNT; i++)
            strongest = fabs(effect[i]) > fabs(effect[strongest]) ? i : strongest;
        if (fabs(effect[strongest]) < LEAST_EFFECT)
            break;
        found.all[found.count++] = weigh(strongest, &view, effect[strongest]);
        effect[strongest] = 0;
    }
    return found;
}

char *fact_meaning(int number)
{
    return format_text("%s%s",
                       number >= BRANCH_FACT_COUNT + ARM_FACT_COUNT ? "the other arm: " : "",
                       facts[number].meaning);
}
