#include "tool/train.h"

#include "predict/predictor.h"
#include "tool/train_export.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double K(const char *n, double d)
{
    return getenv(n) ? atof(getenv(n)) : d;
}
static const char *KS(const char *n, const char *d)
{
    return getenv(n) ? getenv(n) : d;
}
#include <string.h>

struct examples {
    ARRAY(struct model_input) inputs;
    /* Rows in compressed sparse form would read 0 as missing, so they are dense. */
    float *values;
    ARRAY(float) labels, weights;
};

static void choose_inputs(struct examples *examples)
{
    for (int fact = 0; fact < FACT_COUNT; fact++) {
        if (getenv("DROP")) {
            char b[80];
            snprintf(b, 80, " %s ",
                     facts[fact].name + (strncmp(facts[fact].name, "other.", 6) ? 0 : 6));
            if (strstr(getenv("DROP"), b))
                continue;
        }
        if (facts[fact].type == FACT_NUMBER || facts[fact].type == FACT_FLAG)
            *ARRAY_ADD(examples->inputs) = (struct model_input){fact, NONE};
        for (int choice = 0; facts[fact].choices && facts[fact].choices[choice]; choice++)
            *ARRAY_ADD(examples->inputs) = (struct model_input){fact, choice};
    }
}

static void add_example(struct examples *examples, const union view *view, double label,
                        double weight)
{
    float *row = examples->values + (size_t)examples->labels.count * examples->inputs.count;
    for (int i = 0; i < examples->inputs.count; i++)
        row[i] = (float)model_input_value(examples->inputs.items[i], view);
    *ARRAY_ADD(examples->labels) = (float)label;
    *ARRAY_ADD(examples->weights) = (float)weight;
}

/* Run time follows executions, but a program's few hottest branches would then be all that is
   learned of it. So weight grows more slowly, and every program weighs the same. */
static void add_program(struct examples *examples, const struct recordings *recordings,
                        const struct recorded_program *program, const struct predictor *classic)
{
    struct reasons reasons = {0};
    ARRAY(struct arm) judged = {0};
    int first = examples->weights.count;
    double total = 0;
    for (int i = 0; i < program->branch_count; i++) {
        const struct branch *branch = &recordings->branches.all.items[program->first_branch + i];
        const struct arm *arms = branch_arms(&recordings->branches, branch);
        double runs = branch_runs(&recordings->branches, branch),
               weight = pow(runs / program->runs, K("ALPHA", 0.3));
        ARRAY_RESIZE(judged, branch->facts.arms);
        memcpy(judged.items, arms, branch->facts.arms * sizeof *arms);
        predictor_judge(classic, branch, judged.items, &reasons);
        /* The model is never asked where there is better evidence. */
        if (runs < K("MINRUNS", 1) ||
            reasons_evidence(classic, &reasons) > EVIDENCE_GUESSED && branch->facts.arms == 2)
            continue;
        total += weight;
        for (int arm = 0; arm < branch->facts.arms; arm++) {
            union view view;
            branch_view(branch, arms, arm, &view);
            if (model_judges(&view))
                add_example(examples, &view, arms[arm].count / runs,
                            branch->facts.arms == 2 ? weight : weight * K("SW", 0.3));
        }
    }
    for (int i = first; i < examples->weights.count; i++)
        examples->weights.items[i] *= (float)(1000 / pow(total, K("NORM", 1)));
    free(judged.items);
    free(reasons.firings.items);
}

static bool boost(const struct examples *examples, DMatrixHandle *data, BoosterHandle *booster)
{
    const char *const settings[][2] = {
        {"objective", "binary:logistic"},
        {"base_score", "0.5"},
        {"tree_method", "hist"},
        {"max_bin", KS("BIN", "32")},
        {"max_depth", KS("DEPTH", "6")},
        {"eta", KS("ETA", "0.08")},
        {"min_child_weight", KS("MCW", "10")},
        {"lambda", KS("LAMBDA", "20")},
        {"colsample_bynode", KS("COL", "0.3")},
        {"subsample", KS("SUB", "1")},
        {"seed", "1"},
        {"nthread", "1"},
        {"verbosity", "0"},
    };
    bst_ulong rows = examples->labels.count;
    bool ok =
        XGDMatrixCreateFromMat(examples->values, rows, examples->inputs.count, NAN, data) == 0 &&
        XGDMatrixSetFloatInfo(*data, "label", examples->labels.items, rows) == 0 &&
        XGDMatrixSetFloatInfo(*data, "weight", examples->weights.items, rows) == 0 &&
        XGBoosterCreate(data, 1, booster) == 0;
    for (size_t i = 0; ok && i < sizeof settings / sizeof *settings; i++)
        ok = XGBoosterSetParam(*booster, settings[i][0], settings[i][1]) == 0;
    for (int tree = 0; ok && tree < K("TREES", 100); tree++)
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
            add_program(&examples, recordings, &recordings->programs.items[i], &classic);
    double sum = 0;
    for (int i = 0; i < examples.weights.count; i++)
        sum += examples.weights.items[i];
    for (int i = 0; i < examples.weights.count; i++)
        examples.weights.items[i] *= examples.weights.count / sum;

    DMatrixHandle data = NULL;
    BoosterHandle booster = NULL;
    char *problem = NULL;
    if (!examples.labels.count)
        problem = format_text("no recorded branch ran; compile with -fprofile-use after a run");
    else if (!boost(&examples, &data, &booster) ||
             !train_export(booster, examples.inputs.items, examples.inputs.count,
                           (int)K("DEPTH", 6), bytes, size))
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
