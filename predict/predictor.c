#include "predict/predictor.h"

#include <math.h>
#include <string.h>

/* Guesses multiply, but never add up to certainty. */
#define LEAST_GUESS 0.0004

static double apply_built_in(const struct rule *rule, const union view *view)
{
    return heuristic_apply(rule->number, rule->heuristic.probability, view);
}

void predictor_classic(struct predictor *predictor)
{
    predictor->rules.count = 0;
    for (int i = 0; i < HEURISTIC_COUNT; i++)
        *ARRAY_ADD(predictor->rules) =
            (struct rule){heuristics[i], apply_built_in, i, NULL, false, NULL};
}

static double apply_model(const struct rule *rule, const union view *view)
{
    return model_judges(view) ? model_probability(rule->data, view) : -1;
}

void predictor_learn(struct predictor *predictor, const struct model *model)
{
    for (int i = 0; i < predictor->rules.count; i++)
        predictor->rules.items[i].off |=
            predictor->rules.items[i].heuristic.evidence == EVIDENCE_GUESSED;
    *ARRAY_ADD(predictor->rules) = (struct rule){
        {RULES_LEARNED, COMBINE_DS, EVIDENCE_GUESSED, -1}, apply_model, NONE, model, false, NULL};
}

static double apply(const struct rule *rule, const union view *view, int edge)
{
    return rule->apply ? rule->apply(rule, view) : rule->apply_at(rule, view, edge);
}

static bool is_first_match(const struct predictor *predictor, const struct firing *firing)
{
    return predictor->rules.items[firing->rule].heuristic.combination == COMBINE_FIRST;
}

static void judge_two_way(const struct predictor *predictor, const struct branch *branch,
                          struct arm *arms, struct reasons *reasons)
{
    union view views[2];
    branch_view(branch, arms, 0, &views[0]);
    branch_view(branch, arms, 1, &views[1]);
    double product = 1, decided = 0;
    for (int i = 0; i < predictor->rules.count; i++) {
        const struct rule *rule = &predictor->rules.items[i];
        if (rule->off)
            continue;
        double first = apply(rule, &views[0], arms[0].edge),
               second = apply(rule, &views[1], arms[1].edge);
        /* A fixed probability for both arms says nothing. */
        if ((first < 0 && second < 0) ||
            (first >= 0 && second >= 0 && rule->heuristic.probability >= 0))
            continue;
        struct firing *firing = ARRAY_ADD(reasons->firings);
        *firing = (struct firing){i, first < 0, first < 0 ? second : first, false};
        double of_first = first < 0 ? 1 - second : first;
        if (!is_first_match(predictor, firing)) {
            product *= odds_of(of_first);
        } else if (reasons->winner == NONE) {
            reasons->winner = i;
            decided = of_first;
        }
    }
    for (int i = 0; i < reasons->firings.count; i++) {
        struct firing *firing = &reasons->firings.items[i];
        firing->heeded = reasons->winner == NONE || reasons->winner == firing->rule;
    }
    arms[0].probability = reasons->winner != NONE
                              ? decided
                              : fmin(fmax(product / (1 + product), LEAST_GUESS), 1 - LEAST_GUESS);
    arms[1].probability = 1 - arms[0].probability;
}

/* Returns the arm's weight against the others, or minus the share that a hint fixes for it. */
static double weigh_arm(const struct predictor *predictor, const union view *view, int arm,
                        int edge, struct reasons *reasons)
{
    int start = reasons->firings.count, winner = NONE;
    for (int i = 0; i < predictor->rules.count; i++) {
        const struct rule *rule = &predictor->rules.items[i];
        double probability = rule->off ? -1 : apply(rule, view, edge);
        if (probability < 0)
            continue;
        *ARRAY_ADD(reasons->firings) = (struct firing){i, arm, probability, false};
        if (winner == NONE && rule->heuristic.combination == COMBINE_FIRST)
            winner = i;
    }
    if (winner != NONE && (reasons->winner == NONE || winner < reasons->winner))
        reasons->winner = winner;
    double weight = 1;
    for (int i = start; i < reasons->firings.count; i++) {
        struct firing *firing = &reasons->firings.items[i];
        firing->heeded = winner == NONE || winner == firing->rule;
        if (firing->heeded && predictor->rules.items[firing->rule].number == HEURISTIC_hint)
            return -fmax(firing->probability, 1e-9);
        weight *= firing->heeded ? odds_of(firing->probability) : 1;
    }
    return weight;
}

static void judge_many_way(const struct predictor *predictor, const struct branch *branch,
                           struct arm *arms, struct reasons *reasons)
{
    double fixed = 0, weights = 0;
    for (int i = 0; i < branch->facts.arms; i++) {
        union view view;
        branch_view(branch, arms, i, &view);
        double weight = arms[i].probability = weigh_arm(predictor, &view, i, arms[i].edge, reasons);
        *(weight < 0 ? &fixed : &weights) += fabs(weight);
    }
    double rest = weights > 0 ? fmax(1 - fixed, 0) : 0;
    for (int i = 0; i < branch->facts.arms; i++) {
        double weight = arms[i].probability;
        arms[i].probability = (weight < 0 ? -weight : rest * weight / weights) / (fixed + rest);
    }
}

void predictor_judge(const struct predictor *predictor, const struct branch *branch,
                     struct arm *arms, struct reasons *reasons)
{
    reasons->firings.count = 0;
    reasons->winner = NONE;
    if (branch->facts.arms == 2)
        judge_two_way(predictor, branch, arms, reasons);
    else
        judge_many_way(predictor, branch, arms, reasons);
}

enum evidence reasons_evidence(const struct predictor *predictor, const struct reasons *reasons)
{
    return reasons->winner == NONE ? EVIDENCE_GUESSED
                                   : predictor->rules.items[reasons->winner].heuristic.evidence;
}

const char *reasons_summary(const struct predictor *predictor, const struct reasons *reasons)
{
    static char text[1024];
    char *end = stpcpy(text, reasons->winner != NONE  ? "first match"
                             : reasons->firings.count ? "Dempster-Shafer of"
                                                      : "no prediction");
    for (int rule = 0, listed = 0; rule < predictor->rules.count; rule++) {
        const char *name = predictor->rules.items[rule].heuristic.name;
        bool fired = rule == reasons->winner;
        for (int i = 0; i < reasons->firings.count && reasons->winner == NONE; i++)
            fired |= reasons->firings.items[i].rule == rule;
        if (fired && end + strlen(name) + 3 < text + sizeof text)
            end = stpcpy(stpcpy(end, listed++ ? ", " : " "), name);
    }
    return text;
}
