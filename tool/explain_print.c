#include "tool/explain_print.h"

#include "predict/rules.h"
#include "predict/texts.h"
#include "tool/terminal.h"

#include <math.h>
#include <stdlib.h>

enum { FACTS_SHOWN = 6 };

/* In log-odds; less would print as no change. */
#define LEAST_EFFECT 0.01

static const char *choice_name(const int *value, const union view *view)
{
    return facts[value - view->fact].choices[*value];
}

static char *arm_label(const struct branch *branch, const struct arm *arms, int arm)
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

static void print_arms(const struct branch *branch, const struct arm *recorded, double runs,
                       const struct replay *replay)
{
    bool agrees = replay_agrees(replay, recorded);
    printf("  %-24s%9s%s%9s%s\n", "arm", "odds", agrees ? "" : " replayed", "GCC",
           runs > 0 ? "     true         count" : "");
    for (int i = 0; i < branch->facts.arms; i++) {
        char *label = arm_label(branch, recorded, i);
        printf("  %-24s%8.2f%%", label, 100 * recorded[i].probability);
        if (!agrees)
            printf("%8.2f%%", 100 * replay->arms.items[i].probability);
        printf("%8.2f%%", 100.0 * recorded[i].facts.gcc / MILLION);
        if (runs > 0)
            printf("%8.2f%% %13.0f", 100 * recorded[i].count / runs, recorded[i].count);
        putchar('\n');
        free(label);
    }
}

static void print_firing(const struct branch *branch, const struct arm *arms,
                         const struct heuristic *heuristic, const struct firing *firing)
{
    char *label = arm_label(branch, arms, firing->arm);
    printf("    %-22s %6.2f%% for %s: %s\n", heuristic->name, 100 * firing->probability, label,
           !firing->heeded                           ? "overruled"
           : heuristic->combination == COMBINE_FIRST ? "wins"
                                                     : "combined");
    free(label);
}

static void print_fact(int number, const union view *view, double effect)
{
    const struct fact *fact = &facts[number];
    char *value = fact->choices
                      ? format_text("%s = %s", fact->name, choice_name(&view->fact[number], view))
                      : format_text("%s = %d", fact->name, view->fact[number]);
    printf("    x%-5.2f %-30s %s%s\n", exp(effect), value,
           number >= BRANCH_FACT_COUNT + ARM_FACT_COUNT ? "the other arm: " : "", fact->meaning);
    free(value);
}

static void print_model(const struct model *model, const struct branch *branch,
                        const struct arm *arms, int arm)
{
    union view view;
    double effect[FACT_COUNT] = {0};
    branch_view(branch, arms, arm, &view);
    model_explain(model, &view, effect);
    char *label = arm_label(branch, arms, arm);
    printf("  the facts that mattered most, as factors of the odds of %s:\n", label);
    free(label);
    for (int shown = 0; shown < FACTS_SHOWN; shown++) {
        int strongest = 0;
        for (int i = 0; i < FACT_COUNT; i++)
            strongest = fabs(effect[i]) > fabs(effect[strongest]) ? i : strongest;
        if (fabs(effect[strongest]) < LEAST_EFFECT) {
            if (!shown)
                puts("    none made a difference");
            return;
        }
        print_fact(strongest, &view, effect[strongest]);
        effect[strongest] = 0;
    }
}

static void print_reasons(const struct predictor *predictor, const struct branch *branch,
                          const struct replay *replay)
{
    const struct arm *arms = replay->arms.items;
    int learned = rules_find(predictor, RULES_LEARNED);
    /* Of a switch, the model's likeliest arm stands for all. */
    const struct firing *favourite = NULL;
    for (int i = 0; i < replay->reasons.firings.count; i++) {
        const struct firing *firing = &replay->reasons.firings.items[i];
        print_firing(branch, arms, &predictor->rules.items[firing->rule].heuristic, firing);
        if (firing->rule == learned && firing->heeded &&
            (!favourite || firing->probability > favourite->probability))
            favourite = firing;
    }
    if (favourite)
        print_model(predictor->rules.items[learned].data, branch, arms, favourite->arm);
}

void explain_print(const struct recordings *recordings, int number,
                   const struct predictor *predictor, const struct replay *replay)
{
    const struct branch *branch = &recordings->branches.all.items[number];
    const struct arm *recorded = branch_arms(&recordings->branches, branch);
    const struct origin *origin = &recordings->origins.items[number];
    terminal_put(text_of(origin->file), stdout);
    printf(":%d:%d: in ", origin->line, origin->column);
    terminal_put(text_of(origin->function), stdout);
    putchar('\n');
    print_arms(branch, recorded, branch_runs(&recordings->branches, branch), replay);
    fputs("  decided by: ", stdout);
    terminal_put(text_of(branch->reasons), stdout);
    putchar('\n');
    if (!replay_agrees(replay, recorded))
        printf("  It was compiled with other rules, another model or another odds; pass the same\n"
               "  --rules, --model and --predict. What follows is the replay: %s\n",
               reasons_summary(predictor, &replay->reasons));
    print_reasons(predictor, branch, replay);
}
