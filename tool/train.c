#include "tool/train.h"

#include "tool/replay.h"
#include "tool/train_export.h"

#include <math.h>
#include <stdlib.h>

/* Chosen by cross-validation over programs. Each split sees only a few inputs, which keeps the
   trees from leaning on any one program's habits. One thread, so that the result repeats exactly.
 */
#define TREES 200
#define DEPTH 7
#define TEXT(number) #number
#define TEXT_OF(macro) TEXT(macro)
static const char *const settings[][2] = {
    {"objective", "binary:logistic"},
    {"base_score", "0.5"},
    {"tree_method", "hist"},
    {"max_bin", "32"},
    {"max_depth", TEXT_OF(DEPTH)},
    {"eta", "0.06"},
    {"min_child_weight", "6"},
    {"lambda", "20"},
    {"colsample_bynode", "0.08"},
    {"seed", "1"},
    {"nthread", "1"},
    {"verbosity", "0"},
};

/* A switch gives an example for each arm, so each weighs less. */
#define SWITCH_ARM_WEIGHT 0.3

struct examples {
    ARRAY(struct model_input) inputs;
    /* Dense, because XGBoost reads what a sparse row leaves out as missing, not as 0. */
    float *values;
    ARRAY(float) labels, weights;
};

static void choose_inputs(struct examples *examples)
{
    for (int fact = 0; fact < FACT_COUNT; fact++) {
        if (!fact_is_for_models(fact))
            continue;
        if (facts[fact].type == FACT_NUMBER || facts[fact].type == FACT_FLAG)
            *ARRAY_ADD(examples->inputs) = (struct model_input){fact, NONE};
        for (int choice = 0; facts[fact].choices && facts[fact].choices[choice]; choice++)
            *ARRAY_ADD(examples->inputs) = (struct model_input){fact, choice};
    }
}

static void add_branch(struct examples *examples, const struct branch *branch,
                       const struct arm *arms, double runs, double weight)
{
    for (int arm = 0; arm < branch->facts.arms; arm++) {
        union view view;
        branch_view(branch, arms, arm, &view);
        if (!model_judges(&view))
            continue;
        float *row = examples->values + (size_t)examples->labels.count * examples->inputs.count;
        for (int i = 0; i < examples->inputs.count; i++)
            row[i] = (float)model_input_value(examples->inputs.items[i], &view);
        *ARRAY_ADD(examples->labels) = (float)(arms[arm].count / runs);
        *ARRAY_ADD(examples->weights) =
            (float)(branch->facts.arms == 2 ? weight : weight * SWITCH_ARM_WEIGHT);
    }
}

static void scale_weights(struct examples *examples, int first, double sum)
{
    double total = 0;
    for (int i = first; i < examples->weights.count; i++)
        total += examples->weights.items[i];
    for (int i = first; i < examples->weights.count; i++)
        examples->weights.items[i] *= (float)(sum / total);
}

static void add_program(struct examples *examples, const struct branches *branches,
                        const struct recorded_program *program, const struct predictor *classic)
{
    struct replay replay = {0};
    int first = examples->weights.count;
    for (int i = 0; i < program->branch_count; i++) {
        const struct branch *branch = &branches->all.items[program->first_branch + i];
        double runs = branch_runs(branches, branch);
        replay_branch(&replay, classic, branches, branch);
        /* The model is not heeded where there is better evidence. */
        if (runs > 0 && (branch->facts.arms > 2 ||
                         reasons_evidence(classic, &replay.reasons) == EVIDENCE_GUESSED))
            add_branch(examples, branch, branch_arms(branches, branch), runs,
                       pow(runs / program->runs, WEIGHT_EXPONENT));
    }
    scale_weights(examples, first, 1);
    replay_free(&replay);
}

static bool boost(const struct examples *examples, DMatrixHandle *data, BoosterHandle *booster)
{
    bst_ulong rows = examples->labels.count;
    bool ok =
        XGDMatrixCreateFromMat(examples->values, rows, examples->inputs.count, NAN, data) == 0 &&
        XGDMatrixSetFloatInfo(*data, "label", examples->labels.items, rows) == 0 &&
        XGDMatrixSetFloatInfo(*data, "weight", examples->weights.items, rows) == 0 &&
        XGBoosterCreate(data, 1, booster) == 0;
    for (size_t i = 0; ok && i < sizeof settings / sizeof *settings; i++)
        ok = XGBoosterSetParam(*booster, settings[i][0], settings[i][1]) == 0;
    for (int tree = 0; ok && tree < TREES; tree++)
        ok = XGBoosterUpdateOneIter(*booster, tree, *data) == 0;
    return ok;
}

char *train_model(const struct recordings *recordings, const bool *chosen, char **bytes,
                  size_t *size)
{
    struct examples examples = {0};
    struct predictor classic = {0};
    predictor_classic(&classic);
    choose_inputs(&examples);
    examples.values =
        allocate_zeroed(recordings->branches.arms.count, examples.inputs.count * sizeof(float));
    for (int i = 0; i < recordings->programs.count; i++)
        if (chosen[i])
            add_program(&examples, &recordings->branches, &recordings->programs.items[i], &classic);
    scale_weights(&examples, 0, examples.weights.count);

    DMatrixHandle data = NULL;
    BoosterHandle booster = NULL;
    char *problem = NULL;
    if (!examples.labels.count)
        problem = format_text("no recorded branch ran; compile with -fprofile-use after a run");
    else if (!boost(&examples, &data, &booster) ||
             !train_export(booster, examples.inputs.items, examples.inputs.count, DEPTH, bytes,
                           size))
        problem = format_text("XGBoost failed: %s", XGBGetLastError());
    if (booster)
        XGBoosterFree(booster);
    if (data)
        XGDMatrixFree(data);
    free(examples.inputs.items);
    free(examples.values);
    free(examples.labels.items);
    free(examples.weights.items);
    free(classic.rules.items);
    return problem;
}
