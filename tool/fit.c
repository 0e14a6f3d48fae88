/* odds fit: makes a rules file or a model from recorded runs, and cross-validates it. */
#include "predict/rules.h"
#include "profile/files.h"
#include "tool/arguments.h"
#include "tool/scores_print.h"
#include "tool/terminal.h"
#include "tool/train.h"
#include "tool/tune.h"
#include "tool/verbs.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: odds fit DIR... -o FILE [--heuristics] [--folds N] [--rules FILE]\n"
    "\n"
    "Trains a model, for -fplugin-arg-odds-model=FILE, on the reports in DIR. They come from\n"
    "compiling with -fprofile-use and -fplugin-arg-odds-report=DIR. Each folder of reports is a\n"
    "program.\n"
    "\n"
    "  -o FILE         where the result goes\n"
    "  --heuristics    fit the heuristics' probabilities instead, for "
    "-fplugin-arg-odds-rules=FILE;\n"
    "                  an output that ends in .rules does the same\n"
    "  --folds N       cross-validate by program in N folds (default 4); 0 skips it\n"
    "  --rules FILE    start from these rules; with --heuristics, fit them too and keep them\n"
    "  --predict WHAT  with --heuristics: classic (the default), or learned to fit the rules\n"
    "                  that are on beside the model\n"
    "  --model FILE    with --predict learned: that model\n";

enum { DEFAULT_FOLDS = 4 };

struct job {
    const char *output;
    bool heuristics;
    int folds;
    struct choices choices;
    /* What each fit starts from. */
    struct predictor start;
    struct recordings recordings;
    /* By program: the fold that holds it out, or NONE if it never ran. */
    int *fold_of;
    int programs;
};

struct fitted {
    /* A copy of the job's list of rules, which still owns what they point to. */
    struct predictor predictor;
    /* By rule, for heuristics. */
    int *heeded;
    struct model model;
    char *bytes;
    size_t size;
};

/* Fits to every program outside the fold, which may be NONE. */
static char *fit(const struct job *job, int held_out, struct fitted *fitted)
{
    struct predictor *predictor = &fitted->predictor;
    bool *chosen = allocate_zeroed(job->recordings.programs.count, sizeof *chosen);
    char *problem = NULL;
    for (int i = 0; i < job->recordings.programs.count; i++)
        chosen[i] = job->fold_of[i] != NONE && job->fold_of[i] != held_out;
    for (int i = 0; i < job->start.rules.count; i++)
        *ARRAY_ADD(predictor->rules) = job->start.rules.items[i];
    if (job->heuristics) {
        fitted->heeded = allocate_zeroed(predictor->rules.count, sizeof *fitted->heeded);
        tune_constants(predictor, &job->recordings, chosen, fitted->heeded);
    } else {
        struct model model;
        problem = train_model(&job->recordings, chosen, &fitted->bytes, &fitted->size);
        if (!problem)
            problem = model_open(&model, fitted->bytes, fitted->size);
        if (!problem)
            fitted->model = model;
        rules_learned(predictor)->data = &fitted->model;
    }
    free(chosen);
    return problem;
}

static void fitted_free(struct fitted *fitted)
{
    free(fitted->predictor.rules.items);
    free(fitted->heeded);
    free(fitted->model.inputs);
    free(fitted->bytes);
}

static void print_accuracy(const char *name, const struct scores *scores, bool of_gcc)
{
    printf("%-20s", name);
    for (int shape = 0; shape < BRANCH_SHAPES; shape++) {
        const struct tally *tally = &scores->sheets[shape].totals[TOTAL_COMBINED];
        struct accuracy accuracy = of_gcc ? tally->gcc : tally->ours;
        if (tally->branches)
            printf(" %17.2f%% %7.4f", 100 * accuracy.hits / tally->runs,
                   accuracy.error / tally->runs);
    }
    putchar('\n');
}

static void print_rival(const struct job *job, const char *name, bool learned)
{
    struct scored rival = {0};
    free(predictor_choose(&rival.predictor, (struct choices){.learned = learned}));
    scored_add_all(&rival, &job->recordings, false);
    print_accuracy(name, &rival.scores, false);
    scored_free(&rival);
}

static void print_validation(const struct job *job, const struct scores *held_out)
{
    printf("Cross-validated by program, in %d folds: each of the %d programs is scored by a fit\n"
           "that did not see it, and they weigh the same.\n\n%20s",
           job->folds, job->programs, "");
    for (int shape = 0; shape < BRANCH_SHAPES; shape++)
        if (held_out->sheets[shape].programs.count)
            printf(" %9s hit rate   error", branch_shape_names[shape]);
    putchar('\n');
    print_accuracy("fitted, held out", held_out, false);
    print_rival(job, "default (learned)", true);
    print_rival(job, "classic", false);
    print_accuracy("GCC", held_out, true);
    puts("\nThe default and classic rows are not held out for programs that odds was fitted on.");
}

static char *cross_validate(const struct job *job)
{
    struct scores held_out = {0};
    char *problem = NULL;
    for (int fold = 0; fold < job->folds && !problem; fold++) {
        struct fitted fitted = {0};
        fprintf(stderr, "odds: fitting fold %d of %d\n", fold + 1, job->folds);
        problem = fit(job, fold, &fitted);
        for (int i = 0; i < job->recordings.programs.count && !problem; i++)
            if (job->fold_of[i] == fold)
                scores_add(&held_out, &job->recordings, i, &fitted.predictor, false);
        fitted_free(&fitted);
    }
    if (!problem)
        print_validation(job, &held_out);
    scores_free(&held_out);
    return problem;
}

/* The user's own file comes first as it is, comments and all; later lines override it. */
static char *write_rules(const struct job *job, const struct fitted *fitted)
{
    const struct predictor *predictor = &fitted->predictor;
    char *text = NULL, *problem = NULL;
    size_t size;
    if (job->choices.rules)
        problem = file_read(job->choices.rules, RULES_MAX_SIZE, &text, &size);
    else
        text = format_text(RULES_FORMAT " %d\n", RULES_VERSION);
    if (!problem && !*text) {
        free(text);
        problem = format_text("cannot read %s again to keep its rules; give a file, not a pipe",
                              job->choices.rules);
    }
    if (problem)
        return problem;
    append_text(&text, "\n# Fitted by 'odds fit' to %d program%s.\nset " RULES_LEARNED " %s\n",
                job->programs, job->programs == 1 ? "" : "s",
                rules_learned(predictor)->off ? "off" : "on");
    for (int i = 0; i < predictor->rules.count; i++) {
        const struct heuristic *heuristic = &predictor->rules.items[i].heuristic;
        if (fitted->heeded[i])
            append_text(&text, "set %-22s %5.2f%%  # was %g%%; branches: %d\n", heuristic->name,
                        100 * heuristic->probability,
                        100 * job->start.rules.items[i].heuristic.probability, fitted->heeded[i]);
        else if (tune_applies(&predictor->rules.items[i]))
            append_text(&text, "# No branch that ran heeds %s.\n", heuristic->name);
    }
    problem = file_replace(job->output, text, strlen(text));
    free(text);
    return problem;
}

static char *fit_and_write(const struct job *job)
{
    struct fitted fitted = {0};
    char *problem = fit(job, NONE, &fitted);
    if (!problem)
        problem = job->heuristics ? write_rules(job, &fitted)
                                  : file_replace(job->output, fitted.bytes, fitted.size);
    fitted_free(&fitted);
    if (problem)
        return problem;
    printf("Fitted %s to %d branches of %d program%s, and wrote ",
           job->heuristics ? "the heuristics" : "a model", job->recordings.branches.all.count,
           job->programs, job->programs == 1 ? "" : "s");
    terminal_put(job->output, stdout);
    puts(".");
    return NULL;
}

static char *check_start(const struct job *job)
{
    const struct predictor *start = &job->start;
    if (!job->heuristics)
        return rules_learned(start)->off
                   ? format_text("%s switches 'learned' off, so a model would go unused",
                                 job->choices.rules)
                   : NULL;
    for (int i = 0; i < start->rules.count; i++)
        if (tune_applies(&start->rules.items[i]))
            return NULL;
    return format_text("no heuristic that guesses is on, so there is nothing to fit");
}

static void deal_folds(struct job *job)
{
    job->fold_of = allocate_zeroed(job->recordings.programs.count, sizeof *job->fold_of);
    for (int i = 0; i < job->recordings.programs.count; i++)
        job->fold_of[i] = job->recordings.programs.items[i].runs == 0
                              ? NONE
                              : job->programs++ % (job->folds ? job->folds : 1);
    if (job->folds > job->programs)
        job->folds = job->programs;
}

static char *run(struct job *job, char **folders, int count)
{
    char *problem = predictor_choose(&job->start, job->choices);
    if (!problem)
        problem = check_start(job);
    if (!problem)
        problem = recordings_load_runs(&job->recordings, folders, count);
    if (problem)
        return problem;
    deal_folds(job);
    problem = fit_and_write(job);
    if (problem || job->folds > 1)
        return problem ? problem : cross_validate(job);
    puts(job->folds ? "Cannot cross-validate by program: there is only one. Give each program a "
                      "folder of its own."
                    : "Not cross-validated.");
    return NULL;
}

int fit_verb(int argc, char **argv)
{
    static const struct option known[] = {
        PREDICTOR_OPTIONS,
        {"output", required_argument, NULL, 'o'},
        {"folds", required_argument, NULL, 'f'},
        {"heuristics", no_argument, NULL, 'H'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct arguments arguments = {
        .command = "odds fit", .usage = usage, .letters = "ho:", .known = known};
    struct job job = {.folds = DEFAULT_FOLDS};
    for (int letter; (letter = arguments_next(&arguments, argc, argv));)
        switch (letter) {
        case 'o': job.output = optarg; break;
        case 'H': job.heuristics = true; break;
        default: job.folds = arguments_count(&arguments, "--folds"); break;
        }
    if (arguments.is_over || !job.output || optind == argc)
        return arguments_refuse(&arguments, "name a folder of reports, and an output with -o");
    if (job.folds == 1)
        return arguments_refuse(&arguments, "--folds takes 0, or 2 and up");
    job.heuristics |= fnmatch("*.rules", job.output, FNM_CASEFOLD) == 0;
    job.choices = arguments.choices;
    if (!job.heuristics && (job.choices.model || !job.choices.learned))
        return arguments_refuse(&arguments, "--model and --predict classic need --heuristics");
    if (job.heuristics && !arguments.has_predict && !job.choices.model)
        job.choices.learned = false;

    bool failed =
        terminal_complain(run(&job, argv + optind, argc - optind)) || job.recordings.damaged;
    rules_free(&job.start);
    recordings_free(&job.recordings);
    free(job.fold_of);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
