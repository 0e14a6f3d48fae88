#include "tool/scores.h"

#include "predict/rules.h"
#include "tool/replay.h"

#include <math.h>
#include <stdlib.h>

/* Probabilities this close are a tie: GCC's are stored in millionths. */
#define TIE 1.5e-6

/* Hits are the executions of the likeliest arm; arms that tie share the bet. The error is halved
   so that for two arms it is the squared gap of either. */
struct accuracy accuracy_of(const struct arm *arms, int count, double runs)
{
    double best = 0, hits = 0, error = 0;
    int ties = 0;
    for (int i = 0; i < count; i++)
        best = fmax(best, arms[i].probability);
    for (int i = 0; i < count; i++) {
        double gap = arms[i].probability - arms[i].count / runs;
        error += gap * gap * runs / 2;
        if (arms[i].probability > best - TIE) {
            hits += arms[i].count;
            ties++;
        }
    }
    return (struct accuracy){hits / ties, error};
}

void adopt_gcc_guess(struct arm *arms, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += arms[i].facts.gcc;
    for (int i = 0; i < count; i++)
        arms[i].probability = sum > 0 ? arms[i].facts.gcc / sum : 1.0 / count;
}

static void add_branch(struct tally *sum, const struct tally *branch, double weight)
{
    sum->branches++;
    sum->runs += weight * branch->runs;
    sum->perfect += weight * branch->perfect;
    sum->ours.hits += weight * branch->ours.hits;
    sum->ours.error += weight * branch->ours.error;
    sum->gcc.hits += weight * branch->gcc.hits;
    sum->gcc.error += weight * branch->gcc.error;
}

static enum total decided_by(const struct reasons *reasons, int learned)
{
    for (int i = 0; i < reasons->firings.count; i++)
        if (reasons->firings.items[i].rule == learned && reasons->firings.items[i].heeded)
            return TOTAL_LEARNED;
    return reasons->winner != NONE  ? TOTAL_FIRST_MATCH
           : reasons->firings.count ? TOTAL_DS
                                    : TOTAL_NONE;
}

struct scorer {
    struct scores *scores;
    const struct branches *branches;
    const struct predictor *predictor;
    /* The same rules, with those on that are off there. */
    struct predictor others;
    int learned;
    struct replay replay;
    /* For one rule alone: what it said of each arm, or -1. */
    ARRAY(double) said;
    struct reasons reasons;
    /* Branches so far and, by rule, how many there were when it was last scored. */
    int branch_count, *scored_on;
};

static struct scorer scorer_make(struct scores *scores, const struct branches *branches,
                                 const struct predictor *predictor)
{
    struct scorer scorer = {.scores = scores,
                            .branches = branches,
                            .predictor = predictor,
                            .learned = rules_find(predictor, RULES_LEARNED),
                            .scored_on = allocate_zeroed(predictor->rules.count, sizeof(int))};
    for (int i = 0; i < predictor->rules.count; i++) {
        struct rule rule = predictor->rules.items[i];
        rule.off = !rule.off;
        *ARRAY_ADD(scorer.others.rules) = rule;
    }
    return scorer;
}

static void scorer_free(struct scorer *scorer)
{
    free(scorer->others.rules.items);
    replay_free(&scorer->replay);
    free(scorer->said.items);
    free(scorer->reasons.firings.items);
    free(scorer->scored_on);
}

static double recall(const struct rule *rule, const union view *view, int arm)
{
    (void)view;
    return ((const double *)rule->data)[arm];
}

/* Judges the branch by what one rule said in the replay. Asking it again would double the cost of
   a model. */
static struct accuracy accuracy_alone(struct scorer *scorer, const struct branch *branch,
                                      int number, double runs)
{
    struct replay *replay = &scorer->replay;
    ARRAY_RESIZE(scorer->said, replay->arms.count);
    for (int i = 0; i < replay->arms.count; i++) {
        scorer->said.items[i] = -1;
        replay->arms.items[i].edge = i;
    }
    for (int i = 0; i < replay->reasons.firings.count; i++) {
        const struct firing *firing = &replay->reasons.firings.items[i];
        if (firing->rule == number)
            scorer->said.items[firing->arm] = firing->probability;
    }
    const struct rule *asked = &scorer->predictor->rules.items[number];
    struct rule rule = {.heuristic = asked->heuristic,
                        .number = asked->number,
                        .data = scorer->said.items,
                        .apply_at = recall};
    predictor_judge(&(struct predictor){.rules = {&rule, 1, 1}}, branch, replay->arms.items,
                    &scorer->reasons);
    return accuracy_of(replay->arms.items, replay->arms.count, runs);
}

/* Scores each rule that fired in the replay. */
static void score_rules(struct scorer *scorer, struct sheet *sheet, const struct branch *branch,
                        struct tally tally, double weight)
{
    for (int i = 0; i < scorer->replay.reasons.firings.count; i++) {
        int rule = scorer->replay.reasons.firings.items[i].rule;
        if (scorer->scored_on[rule] == scorer->branch_count)
            continue;
        scorer->scored_on[rule] = scorer->branch_count;
        tally.ours = accuracy_alone(scorer, branch, rule, tally.runs);
        add_branch(&sheet->rules.items[rule], &tally, weight);
    }
}

static void score_branch(struct scorer *scorer, struct sheet *sheet, const struct branch *branch,
                         double weight)
{
    struct replay *replay = &scorer->replay;
    struct tally tally = {.runs = branch_runs(scorer->branches, branch)};
    if (tally.runs == 0)
        return;
    replay_branch(replay, scorer->predictor, scorer->branches, branch);
    scorer->scores->changed += !replay_agrees(replay, branch_arms(scorer->branches, branch));
    tally.ours = accuracy_of(replay->arms.items, replay->arms.count, tally.runs);
    adopt_gcc_guess(replay->arms.items, replay->arms.count);
    tally.gcc = accuracy_of(replay->arms.items, replay->arms.count, tally.runs);
    for (int i = 0; i < replay->arms.count; i++)
        tally.perfect = fmax(tally.perfect, replay->arms.items[i].count);

    add_branch(&sheet->totals[TOTAL_COMBINED], &tally, weight);
    add_branch(&sheet->totals[decided_by(&replay->reasons, scorer->learned)], &tally, weight);
    add_branch(&sheet->programs.items[sheet->programs.count - 1].tally, &tally, weight);
    if (!sheet->rules.count)
        return;
    scorer->branch_count++;
    score_rules(scorer, sheet, branch, tally, weight);
    replay_branch(replay, &scorer->others, scorer->branches, branch);
    score_rules(scorer, sheet, branch, tally, weight);
}

static enum branch_shape shape_of(const struct branch *branch)
{
    return branch->facts.arms == 2 ? TWO_WAY : MANY_WAY;
}

void scores_add(struct scores *scores, const struct recordings *recordings, int program,
                const struct predictor *predictor, bool by_rule)
{
    const struct recorded_program *recorded = &recordings->programs.items[program];
    if (recorded->runs == 0)
        return;
    const struct branch *first = recordings->branches.all.items + recorded->first_branch,
                        *end = first + recorded->branch_count;
    double runs[BRANCH_SHAPES] = {0};
    for (const struct branch *branch = first; branch < end; branch++)
        runs[shape_of(branch)] += branch_runs(&recordings->branches, branch);
    scores->programs++;
    for (int shape = 0; shape < BRANCH_SHAPES; shape++) {
        struct sheet *sheet = &scores->sheets[shape];
        while (by_rule && sheet->rules.count < predictor->rules.count)
            *ARRAY_ADD(sheet->rules) = (struct tally){0};
        if (runs[shape] > 0)
            *ARRAY_ADD(sheet->programs) = (struct program_tally){.name = recorded->name};
        sheet->share += runs[shape] / recorded->runs;
    }
    struct scorer scorer = scorer_make(scores, &recordings->branches, predictor);
    for (const struct branch *branch = first; branch < end; branch++)
        score_branch(&scorer, &scores->sheets[shape_of(branch)], branch,
                     1 / fmax(runs[shape_of(branch)], 1));
    scorer_free(&scorer);
}

void scores_free(struct scores *scores)
{
    for (int shape = 0; shape < BRANCH_SHAPES; shape++) {
        free(scores->sheets[shape].programs.items);
        free(scores->sheets[shape].rules.items);
    }
}

void scored_add_all(struct scored *scored, const struct recordings *recordings, bool by_rule)
{
    for (int i = 0; i < recordings->programs.count; i++)
        scores_add(&scored->scores, recordings, i, &scored->predictor, by_rule);
}

void scored_free(struct scored *scored)
{
    scores_free(&scored->scores);
    rules_free(&scored->predictor);
}
