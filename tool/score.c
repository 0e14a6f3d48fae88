/* odds score: reads the options and hands over to the kind of scoring they ask for. */
#include "profile/graph.h"
#include "tool/arguments.h"
#include "tool/callgrind.h"
#include "tool/json_output.h"
#include "tool/scores_print.h"
#include "tool/terminal.h"
#include "tool/trace_score.h"
#include "tool/verbs.h"

#include <stdlib.h>

static const char usage[] =
    "usage: odds score DIR... [--rules FILE] [--model FILE] [--predict WHAT] [--by-program]\n"
    "                         [--json]\n"
    "       odds score --trace CALLGRIND_OUT PROGRAM [--json] [--worst N]\n"
    "\n"
    "The first form scores each heuristic on the reports in DIR, which come from compiling\n"
    "with -fprofile-use and -fplugin-arg-odds-report=DIR. Each folder of reports is a program.\n"
    "\n" PREDICTOR_HELP "  --by-program    add a row for each program\n"
    "  --json          print JSON\n"
    "\n"
    "The second scores the jump probabilities of PROGRAM, an executable or shared library built\n"
    "with -fplugin-arg-odds-map, against a run recorded by\n"
    "  " CALLGRIND_COMMAND "\n"
    "\n"
    "  --trace FILE    Callgrind's output\n"
    "  --worst N       list the N source lines with the most error (default 10)\n";

enum { DEFAULT_WORST = 10 };

struct score_options {
    const char *trace;
    /* NONE if not given. */
    int worst;
    bool json, by_program;
};

static int score_reports(char **folders, int count, struct choices choices,
                         const struct score_options *options)
{
    struct recordings recordings = {0};
    struct scored chosen = {0}, defaults = {0};
    bool compares = choices.rules || choices.model;
    char *problem = predictor_choose(&chosen.predictor, choices);
    if (!problem && compares)
        problem =
            predictor_choose(&defaults.predictor, (struct choices){.learned = choices.learned});
    if (!problem)
        problem = recordings_load_runs(&recordings, folders, count);
    if (!problem) {
        scored_add_all(&chosen, &recordings, true);
        if (compares)
            scored_add_all(&defaults, &recordings, true);
        if (options->json)
            json_print(scores_json(&chosen, compares ? &defaults : NULL, options->by_program), 2);
        else
            scores_print_text(&chosen, compares ? &defaults : NULL, options->by_program);
    }
    int status = terminal_complain(problem) || recordings.damaged ? EXIT_FAILURE : EXIT_SUCCESS;
    scored_free(&chosen);
    scored_free(&defaults);
    recordings_free(&recordings);
    return status;
}

int score_verb(int argc, char **argv)
{
    static const struct option known[] = {
        PREDICTOR_OPTIONS,
        {"by-program", no_argument, NULL, 'b'},
        {"trace", required_argument, NULL, 't'},
        {"worst", required_argument, NULL, 'w'},
        {"json", no_argument, NULL, 'j'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct arguments arguments = {
        .command = "odds score", .usage = usage, .letters = "h", .known = known};
    struct score_options options = {.worst = NONE};
    for (int letter; (letter = arguments_next(&arguments, argc, argv));)
        switch (letter) {
        case 't': options.trace = optarg; break;
        case 'j': options.json = true; break;
        case 'b': options.by_program = true; break;
        default: options.worst = arguments_count(&arguments, "--worst"); break;
        }
    if (arguments.is_over)
        return arguments.status;
    if (!options.trace) {
        if (options.worst != NONE)
            return arguments_refuse(&arguments, "--worst needs --trace");
        if (optind == argc)
            return arguments_refuse(&arguments, "name a folder of reports");
        return score_reports(argv + optind, argc - optind, arguments.choices, &options);
    }
    if (arguments.choices.rules || arguments.choices.model || arguments.has_predict ||
        options.by_program)
        return arguments_refuse(&arguments, "--trace scores a program as it was built, and takes "
                                            "only --json and --worst");
    if (argc - optind != 1)
        return arguments_refuse(&arguments, "--trace needs one program");
    return terminal_complain(score_trace(options.trace, argv[optind],
                                         options.worst == NONE ? DEFAULT_WORST : options.worst,
                                         options.json));
}
