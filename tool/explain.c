/* odds explain: finds the recorded branches of a source line. */
#include "predict/rules.h"
#include "predict/texts.h"
#include "profile/json_text.h"
#include "tool/arguments.h"
#include "tool/explain_print.h"
#include "tool/terminal.h"
#include "tool/verbs.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: odds explain DIR FILE:LINE [--rules FILE] [--model FILE] [--predict WHAT]\n"
    "\n"
    "Says why the branches of a source line have their probabilities. DIR holds the reports of\n"
    "-fplugin-arg-odds-report=DIR. FILE is a path, or the end of one. Give the rules and the "
    "model\n"
    "that the code was compiled with.\n"
    "\n" PREDICTOR_HELP;

struct question {
    const char *file;
    int line;
    struct recordings recordings;
    /* The branches of the file. */
    ARRAY(int) branches;
};

static void find_by_ending(struct question *question, const char *ending)
{
    /* Reports spell bytes that are not UTF-8 their own way. */
    json_t *spelled = json_text(ending);
    ending = json_string_value(spelled);
    size_t length = strlen(ending);
    for (int i = 0; i < question->recordings.origins.count; i++) {
        const char *path = text_of(question->recordings.origins.items[i].file);
        size_t whole = strlen(path);
        if (whole < length || strcmp(path + whole - length, ending) != 0)
            continue;
        if (whole == length || path[whole - length - 1] == '/')
            *ARRAY_ADD(question->branches) = i;
    }
    json_decref(spelled);
}

static void find_file(struct question *question)
{
    char *real = realpath(question->file, NULL);
    if (real)
        find_by_ending(question, real);
    free(real);
    if (!question->branches.count)
        find_by_ending(question, question->file + (strncmp(question->file, "./", 2) ? 0 : 2));
}

static int line_of(const struct question *question, int i)
{
    return question->recordings.origins.items[question->branches.items[i]].line;
}

static char *name_nearest_lines(const struct question *question)
{
    int before = 0, after = 0;
    for (int i = 0; i < question->branches.count; i++) {
        int line = line_of(question, i);
        if (line < question->line && line > before)
            before = line;
        if (line > question->line && (!after || line < after))
            after = line;
    }
    char *message = format_text("%s:%d has no recorded branch", question->file, question->line);
    if (before && after)
        append_text(&message, "; the nearest lines with one are %d and %d", before, after);
    else if (before || after)
        append_text(&message, "; the nearest line with one is %d", before + after);
    return message;
}

/* Reports do not say which predictor was in force, so the file's branches vote. */
static int count_agreements(const struct question *question, const struct predictor *predictor)
{
    const struct branches *branches = &question->recordings.branches;
    struct replay replay = {0};
    int agreements = 0;
    for (int i = 0; i < question->branches.count; i++) {
        const struct branch *branch = &branches->all.items[question->branches.items[i]];
        replay_branch(&replay, predictor, branches, branch);
        agreements += replay_agrees(&replay, branch_arms(branches, branch));
    }
    replay_free(&replay);
    return agreements;
}

static char *explain_line(const struct question *question, const struct predictor *predictor)
{
    const struct branches *branches = &question->recordings.branches;
    struct replay replay = {0};
    int explained = 0;
    for (int i = 0; i < question->branches.count; i++) {
        int number = question->branches.items[i];
        if (line_of(question, i) != question->line)
            continue;
        if (explained++)
            putchar('\n');
        replay_branch(&replay, predictor, branches, &branches->all.items[number]);
        explain_print(&question->recordings, number, predictor, &replay);
    }
    replay_free(&replay);
    return explained ? NULL : name_nearest_lines(question);
}

static char *answer(struct question *question, const char *folder,
                    const struct predictor *candidates, int count)
{
    char *problem = recordings_load(&question->recordings, folder, true);
    if (problem)
        return problem;
    find_file(question);
    if (!question->branches.count)
        return format_text("the reports in %s have no branch in a file %s", folder, question->file);
    bool second = count == 2 && count_agreements(question, &candidates[1]) >
                                    count_agreements(question, &candidates[0]);
    return explain_line(question, &candidates[second]);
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

    struct predictor candidates[2] = {0};
    int count = arguments.has_predict || arguments.choices.model ? 1 : 2;
    char *problem = predictor_choose(&candidates[0], arguments.choices);
    arguments.choices.learned = false;
    if (!problem && count == 2)
        problem = predictor_choose(&candidates[1], arguments.choices);
    if (!problem)
        problem = answer(&question, argv[optind], candidates, count);
    bool failed = terminal_complain(problem) || question.recordings.damaged;
    rules_free(&candidates[0]);
    rules_free(&candidates[1]);
    recordings_free(&question.recordings);
    free(question.branches.items);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
