#include "tool/explain_print.h"

#include "predict/texts.h"
#include "profile/graph.h"
#include "tool/branch_reasons.h"
#include "tool/terminal.h"

#include <stdlib.h>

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

static void print_model(const struct predictor *predictor, const struct branch *branch,
                        const struct replay *replay)
{
    struct weighty_facts found = weighty_facts(predictor, branch, replay);
    if (found.arm == NONE)
        return;
    char *label = arm_label(branch, replay->arms.items, found.arm);
    printf("  the facts that mattered most, as factors of the odds of %s:\n", label);
    free(label);
    if (!found.count)
        puts("    none made a difference");
    for (int i = 0; i < found.count; i++) {
        char *meaning = fact_meaning(found.all[i].number);
        printf("    x%-5.2f %-30s %s\n", found.all[i].factor, found.all[i].setting, meaning);
        free(meaning);
    }
}

static void print_reasons(const struct predictor *predictor, const struct branch *branch,
                          const struct replay *replay)
{
    for (int i = 0; i < replay->reasons.firings.count; i++) {
        const struct firing *firing = &replay->reasons.firings.items[i];
        char *label = arm_label(branch, replay->arms.items, firing->arm);
        printf("    %-22s %6.2f%% for %s: %s\n",
               predictor->rules.items[firing->rule].heuristic.name, 100 * firing->probability,
               label, firing_outcome(predictor, firing));
        free(label);
    }
    print_model(predictor, branch, replay);
}

void explain_print(const struct recordings *recordings, int number, const char *file_name,
                   const struct predictor *predictor, const struct replay *replay)
{
    const struct branch *branch = &recordings->branches.all.items[number];
    const struct arm *recorded = branch_arms(&recordings->branches, branch);
    const struct origin *origin = &recordings->origins.items[number];
    terminal_put(file_name, stdout);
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
