/* Minimises the weighted log loss of predictor_judge itself, so first match and Dempster-Shafer act
   as they do in the compiler. Each sweep takes one Newton step in each constant's log-odds, with
   slopes from finite differences. Which rules a branch heeds does not depend on the constants, so
   a step judges only the branches that heed its rule. */
#include "tool/tune.h"

#include "profile/probability.h"
#include "tool/replay.h"

#include <math.h>
#include <stdlib.h>

/* A pull towards the starting value, in mean branch weights: it holds back only a constant that
   has next to no evidence. */
#define ANCHOR 0.01
/* In log-odds. The bound is a probability of 0.04%. */
#define BOUND 7.824
#define PROBE 0.02
#define LONGEST_STEP 1.5
#define SETTLED 0.005
enum { MAX_SWEEPS = 60, MAX_HALVINGS = 5 };

struct constant {
    double start, log_odds;
    ARRAY(struct example {
        const struct branch *branch;
        double weight;
    })
    examples;
};

struct tuner {
    struct predictor *predictor;
    const struct branches *branches;
    /* By rule. */
    struct constant *constants;
    double anchor;
    struct replay replay;
};

bool tune_applies(const struct rule *rule)
{
    return !rule->off && rule->heuristic.evidence == EVIDENCE_GUESSED &&
           rule->heuristic.probability >= 0;
}

static void add_example(struct tuner *tuner, struct example example)
{
    replay_branch(&tuner->replay, tuner->predictor, tuner->branches, example.branch);
    for (int i = 0; i < tuner->replay.reasons.firings.count; i++) {
        const struct firing *firing = &tuner->replay.reasons.firings.items[i];
        struct constant *constant = &tuner->constants[firing->rule];
        int count = constant->examples.count;
        bool is_listed = count && constant->examples.items[count - 1].branch == example.branch;
        if (firing->heeded && !is_listed &&
            tune_applies(&tuner->predictor->rules.items[firing->rule]))
            *ARRAY_ADD(constant->examples) = example;
    }
}

/* Its weights add up to 1. */
static void add_program(struct tuner *tuner, const struct recorded_program *program)
{
    const struct branch *first = tuner->branches->all.items + program->first_branch,
                        *end = first + program->branch_count;
    double total = 0;
    for (const struct branch *branch = first; branch < end; branch++)
        total += pow(branch_runs(tuner->branches, branch), WEIGHT_EXPONENT);
    for (const struct branch *branch = first; branch < end; branch++) {
        double runs = branch_runs(tuner->branches, branch);
        /* Per execution, since the loss multiplies by counts. */
        if (runs > 0)
            add_example(tuner, (struct example){branch, pow(runs, WEIGHT_EXPONENT) / total / runs});
    }
}

static void set_constant(struct tuner *tuner, int rule, double log_odds)
{
    tuner->constants[rule].log_odds = log_odds;
    tuner->predictor->rules.items[rule].heuristic.probability = 1 / (1 + exp(-log_odds));
}

/* Leaves the constant at this value. */
static double loss_at(struct tuner *tuner, int rule, double log_odds)
{
    const struct constant *constant = &tuner->constants[rule];
    double loss = tuner->anchor * pow(log_odds - constant->start, 2) / 2;
    set_constant(tuner, rule, log_odds);
    for (int i = 0; i < constant->examples.count; i++) {
        const struct example *example = &constant->examples.items[i];
        replay_branch(&tuner->replay, tuner->predictor, tuner->branches, example->branch);
        for (int a = 0; a < tuner->replay.arms.count; a++) {
            const struct arm *arm = &tuner->replay.arms.items[a];
            loss -= example->weight * arm->count * log(fmax(arm->probability, 1e-12));
        }
    }
    return loss;
}

static double within(double value, double bound)
{
    return fmin(fmax(value, -bound), bound);
}

/* Gives the distance moved. */
static double improve(struct tuner *tuner, int rule)
{
    double from = tuner->constants[rule].log_odds;
    double below = loss_at(tuner, rule, from - PROBE), above = loss_at(tuner, rule, from + PROBE);
    double here = loss_at(tuner, rule, from);
    double slope = (above - below) / (2 * PROBE);
    double curve = fmax((above - 2 * here + below) / (PROBE * PROBE), tuner->anchor);
    double step = within(from + within(-slope / curve, LONGEST_STEP), BOUND) - from;
    for (int i = 0; i < MAX_HALVINGS && fabs(step) > SETTLED / 2; i++, step /= 2)
        if (loss_at(tuner, rule, from + step) < here)
            return fabs(step);
    set_constant(tuner, rule, from);
    return 0;
}

void tune_constants(struct predictor *predictor, const struct recordings *recordings,
                    const bool *chosen, int *heeded)
{
    int rules = predictor->rules.count;
    struct tuner tuner = {.predictor = predictor,
                          .branches = &recordings->branches,
                          .constants = allocate_zeroed(rules, sizeof *tuner.constants)};
    double programs = 0, branches = 0;
    for (int i = 0; i < recordings->programs.count; i++) {
        const struct recorded_program *program = &recordings->programs.items[i];
        if (chosen[i] && program->runs > 0) {
            add_program(&tuner, program);
            programs++;
            branches += program->branch_count;
        }
    }
    tuner.anchor = ANCHOR * programs / fmax(branches, 1);
    for (int i = 0; i < rules; i++)
        tuner.constants[i].start = tuner.constants[i].log_odds =
            within(log(odds_of(predictor->rules.items[i].heuristic.probability)), BOUND);

    double moved = INFINITY;
    for (int sweep = 0; sweep < MAX_SWEEPS && moved > SETTLED; sweep++) {
        moved = 0;
        for (int i = 0; i < rules; i++)
            if (tuner.constants[i].examples.count)
                moved = fmax(moved, improve(&tuner, i));
    }
    for (int i = 0; i < rules; i++) {
        heeded[i] = tuner.constants[i].examples.count;
        free(tuner.constants[i].examples.items);
    }
    free(tuner.constants);
    replay_free(&tuner.replay);
}
