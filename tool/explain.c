/* odds explain: finds what reports say about a source line. */
#include "predict/rules.h"
#include "predict/texts.h"
#include "profile/json_text.h"
#include "tool/arguments.h"
#include "tool/branch_reasons.h"
#include "tool/explain_line.h"
#include "tool/explain_print.h"
#include "tool/line_notes.h"
#include "tool/terminal.h"
#include "tool/verbs.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: odds explain DIR FILE:LINE [--rules FILE] [--model FILE] [--predict WHAT]\n"
    "\n"
    "Tells the story of a source line: how often it runs, its size level, what became of its "
    "hints\n"
    "and its profile, what its calls may do, and why its branches have their probabilities. DIR\n"
    "holds the reports of -fplugin-arg-odds-report=DIR. FILE is a path, or the end of one. Give\n"
    "the rules and the model that the code was compiled with.\n"
    "\n" PREDICTOR_HELP;

struct question {
    const char *file;
    int line;
    /* What a path must end in, spelled as reports do. */
    json_t *ending;
    /* Of the reports that mention such a file. */
    struct overview overview;
    struct recordings recordings;
    json_t *notes;
};

static bool is_asked(void *context, int file)
{
    const struct question *question = context;
    const char *path = text_of(file), *ending = json_string_value(question->ending);
    size_t whole = strlen(path), length = strlen(ending);
    return whole >= length && strcmp(path + whole - length, ending) == 0 &&
           (whole == length || path[whole - length - 1] == '/');
}

/* Takes the file as a path if any report knows it so, and otherwise as the end of one. */
static void select_reports(struct question *question, const struct report_paths *all,
                           struct report_paths *chosen)
{
    char *real = realpath(question->file, NULL);
    struct file_filter filter = {is_asked, question};
    question->ending = json_text(real);
    if (!real || !report_paths_select(chosen, all, filter)) {
        json_decref(question->ending);
        question->ending = json_text(question->file + (strncmp(question->file, "./", 2) ? 0 : 2));
        report_paths_free(chosen);
        report_paths_select(chosen, all, filter);
    }
    free(real);
}

static char *name_nearest_branches(struct question *question)
{
    int before = 0, after = 0;
    for (int i = 0; i < question->recordings.origins.count; i++) {
        const struct origin *origin = &question->recordings.origins.items[i];
        if (!is_asked(question, origin->file))
            continue;
        if (origin->line < question->line && origin->line > before)
            before = origin->line;
        if (origin->line > question->line && (!after || origin->line < after))
            after = origin->line;
    }
    if (before && after)
        return format_text("; the nearest lines with one are %d and %d", before, after);
    return format_text(before || after ? "; the nearest line with one is %d" : "; nor has the file",
                       before + after);
}

static char *say_nothing_is_known(struct question *question)
{
    const struct findings *findings = &question->overview.findings;
    const struct finding *nearest = NULL;
    for (int i = 0; i < findings->of[KIND_LEFT_ALONE].count; i++) {
        const struct finding *finding = &findings->of[KIND_LEFT_ALONE].items[i];
        if (is_asked(question, finding->file) && finding->line <= question->line &&
            (!nearest || finding->line > nearest->line))
            nearest = finding;
    }
    char *message =
             format_text("%s:%d has no recorded code or branch", question->file, question->line),
         *branches = name_nearest_branches(question);
    append_text(&message, "%s", branches);
    if (nearest)
        append_text(&message, "; %s, from line %d, was left alone: %s", text_of(nearest->function),
                    nearest->line, text_of(nearest->message));
    free(branches);
    return message;
}

static bool is_here(const struct question *question, int branch, int file)
{
    const struct origin *origin = &question->recordings.origins.items[branch];
    return origin->file == file && origin->line == question->line;
}

static bool explain_in(struct question *question, int file, const struct predictor *predictor)
{
    const struct branches *branches = &question->recordings.branches;
    const struct sources *sources = &question->overview.sources;
    bool has_branch = false;
    for (int i = 0; i < branches->all.count; i++)
        has_branch |= is_here(question, i, file);
    if (!explain_line(&question->overview, question->notes, file, question->line, has_branch))
        return false;
    struct replay replay = {0};
    for (int i = 0; i < branches->all.count; i++)
        if (is_here(question, i, file)) {
            putchar('\n');
            replay_branch(&replay, predictor, branches, &branches->all.items[i]);
            explain_print(&question->recordings, i, sources_name(sources, file), predictor,
                          &replay);
        }
    replay_free(&replay);
    if (!has_branch) {
        char *nearest = name_nearest_branches(question);
        printf("The line has no recorded branch%s.\n", nearest);
        free(nearest);
    }
    return true;
}

static char *explain_files(struct question *question, const char *folder,
                           const struct predictor *predictor)
{
    struct sources *sources = &question->overview.sources;
    bool is_known = false, is_explained = false;
    /* Early reports have no list of their files. */
    for (int i = 0; i < question->recordings.origins.count; i++)
        sources_at(sources, question->recordings.origins.items[i].file);
    for (int i = 0; i < sources->all.count; i++)
        if (is_asked(question, sources->all.items[i].file)) {
            is_known = true;
            is_explained |= explain_in(question, sources->all.items[i].file, predictor);
        }
    if (!is_known)
        return format_text("the reports in %s have no code in a file %s", folder, question->file);
    return is_explained ? NULL : say_nothing_is_known(question);
}

static char *answer(struct question *question, const char *folder,
                    const struct arguments *arguments)
{
    struct report_paths all = {0}, chosen = {0};
    struct predictor predictor = {0};
    char *problem = report_files_list(&all, folder);
    if (!problem) {
        select_reports(question, &all, &chosen);
        question->overview.shows_system = true;
        question->overview.sources.root = realpath(".", NULL);
        overview_load(&question->overview, &chosen);
        recordings_load_paths(&question->recordings, &chosen, folder, true);
        question->notes = line_notes_load(&chosen, (struct file_filter){is_asked, question});
        problem = predictor_in_force(&predictor, arguments->choices, arguments->has_predict,
                                     &question->recordings.branches);
    }
    if (!problem)
        problem = explain_files(question, folder, &predictor);
    rules_free(&predictor);
    report_paths_free(&all);
    report_paths_free(&chosen);
    return problem;
}

static bool read_place(char *place, struct question *question)
{
    char *colon = strrchr(place, ':'), *end;
    long line = colon ? strtol(colon + 1, &end, 10) : 0;
    if (line < 1 || line > INT_MAX || *end || colon == place)
        return false;
    *colon = '\0';
    *question = (struct question){.file = place, .line = (int)line};
    return true;
}

int explain_verb(int argc, char **argv)
{
    static const struct option known[] = {PREDICTOR_OPTIONS, {"help", no_argument, NULL, 'h'}, {0}};
    struct arguments arguments = {
        .command = "odds explain", .usage = usage, .letters = "h", .known = known};
    struct question question;
    arguments_next(&arguments, argc, argv);
    if (arguments.is_over || argc - optind != 2)
        return arguments_refuse(&arguments, "name a folder of reports and a FILE:LINE");
    if (!read_place(argv[optind + 1], &question))
        return arguments_refuse(&arguments, "'%s' is not of the form FILE:LINE", argv[optind + 1]);

    bool failed = terminal_complain(answer(&question, argv[optind], &arguments)) ||
                  question.overview.damaged.count || question.recordings.damaged;
    overview_free(&question.overview);
    recordings_free(&question.recordings);
    json_decref(question.notes);
    json_decref(question.ending);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
