/* odds report: reads the options, and hands a build's overview to the outputs that they ask for. */
#include "profile/graph.h"
#include "tool/arguments.h"
#include "tool/baseline.h"
#include "tool/json_output.h"
#include "tool/report_html.h"
#include "tool/report_json.h"
#include "tool/report_text.h"
#include "tool/terminal.h"
#include "tool/thresholds.h"
#include "tool/verbs.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: odds report DIR [--json | --sarif] [--html OUT] [OPTION...]\n"
    "\n"
    "Sums up a build: the passes that damaged the profile, lost and wrong hints, loops compiled "
    "for\n"
    "size and, with feedback, the worst predictions. DIR holds the reports of\n"
    "-fplugin-arg-odds-report=DIR.\n"
    "\n"
    "  --top N         show N rows of each table, and not just what fits on the screen\n"
    "  --all           show every row\n"
    "  --system        include findings in system headers\n"
    "  --root DIR      give paths relative to DIR\n"
    "  --compare DIR   show the passes of a second build beside these\n"
    "  --json          print JSON, which also serves as a baseline\n"
    "  --sarif         print the problems as SARIF 2.1.0\n"
    "  --html OUT      write one page, with charts, graphs and annotated source\n"
    "  --sources GLOB  annotate only these files in the page\n"
    "\n"
    "The page replays predictions, so give it what the code was compiled with:\n" PREDICTOR_HELP
    "\n"
    "These make the exit status 3:\n"
    "  --max [KIND=]N  more than N problems, or more than N of one kind: link-without-plugin,\n"
    "                  changed-source, wrong-hint, lost-hint, damage, unmatched or cold-loop\n"
    "  --baseline FILE count only what FILE, from --json, does not have; implies --max 0\n"
    "                  unless --max is given\n"
    "  --min-weight W  count only findings of at least this weight\n"
    "  --min-match P   the portable profile matches under P percent of branches\n";

enum { EXIT_THRESHOLD = 3 };

struct report_options {
    const char *root, *baseline;
    struct page_options page;
    struct thresholds thresholds;
    /* NONE if not given. */
    int top;
    bool json, sarif, system;
};

static char *load(struct overview *overview, struct report_paths *paths, const char *folder)
{
    char *problem = report_files_list(paths, folder);
    if (!problem)
        overview_load(overview, paths);
    return problem;
}

static void print(const struct overview *overview, const struct overview *other,
                  const struct report_options *options)
{
    if (options->json)
        json_print(report_json(overview, INT_MAX), 1);
    else if (options->sarif)
        json_print(report_sarif(overview), 1);
    else
        report_print_text(overview, other, options->top);
}

static int report(const struct report_options *options)
{
    struct overview overview = {.shows_system = options->system}, compared = {0};
    struct report_paths paths = {0}, other_paths = {0};
    const struct overview *other = options->page.other_folder ? &compared : NULL;
    char *problem = NULL;
    if (options->root && !(overview.sources.root = realpath(options->root, NULL)))
        problem = format_text("cannot find the root %s: %s", options->root, strerror(errno));
    if (!problem)
        problem = load(&overview, &paths, options->page.folder);
    if (!problem && other)
        problem = load(&compared, &other_paths, options->page.other_folder);
    if (!problem && options->baseline)
        problem = baseline_apply(&overview, options->baseline);
    bool damaged = overview.damaged.count || compared.damaged.count, holds = true;
    if (!problem && options->page.path)
        problem = report_write_html(&overview, other, &paths, &options->page, &damaged);
    if (!problem) {
        print(&overview, other, options);
        fflush(stdout);
        holds = thresholds_hold(&options->thresholds, &overview);
    }
    overview_free(&overview);
    overview_free(&compared);
    report_paths_free(&paths);
    report_paths_free(&other_paths);
    return terminal_complain(problem) || damaged ? EXIT_FAILURE
           : holds                               ? EXIT_SUCCESS
                                                 : EXIT_THRESHOLD;
}

static void read_limit(struct arguments *arguments, struct thresholds *thresholds)
{
    char *equals = strchr(optarg, '=');
    int kind = equals ? kind_named(optarg, equals - optarg) : NONE;
    if (equals && (kind == NONE || !kind_is_problem(kind)))
        arguments_refuse(arguments, "'%.*s' is not a kind of problem", (int)(equals - optarg),
                         optarg);
    optarg = equals ? equals + 1 : optarg;
    *ARRAY_ADD(thresholds->limits) = (struct limit){kind, arguments_count(arguments, "--max")};
}

static void read_option(struct arguments *arguments, int letter, struct report_options *options)
{
    struct thresholds *thresholds = &options->thresholds;
    switch (letter) {
    case 't': options->top = arguments_count(arguments, "--top"); break;
    case 'a': options->top = INT_MAX; break;
    case 'y': options->system = true; break;
    case 'r': options->root = optarg; break;
    case 'c': options->page.other_folder = optarg; break;
    case 'j': options->json = true; break;
    case 's': options->sarif = true; break;
    case 'H': options->page.path = optarg; break;
    case 'S': options->page.sources = optarg; break;
    case 'b': options->baseline = optarg; break;
    case 'w': thresholds->least_weight = arguments_number(arguments, "--min-weight", 1e18); break;
    case 'p': thresholds->least_match = arguments_number(arguments, "--min-match", 100); break;
    default: read_limit(arguments, thresholds); break;
    }
}

int report_verb(int argc, char **argv)
{
    static const struct option known[] = {
        PREDICTOR_OPTIONS,
        {"top", required_argument, NULL, 't'},
        {"all", no_argument, NULL, 'a'},
        {"system", no_argument, NULL, 'y'},
        {"root", required_argument, NULL, 'r'},
        {"compare", required_argument, NULL, 'c'},
        {"json", no_argument, NULL, 'j'},
        {"sarif", no_argument, NULL, 's'},
        {"html", required_argument, NULL, 'H'},
        {"sources", required_argument, NULL, 'S'},
        {"max", required_argument, NULL, 'x'},
        {"baseline", required_argument, NULL, 'b'},
        {"min-weight", required_argument, NULL, 'w'},
        {"min-match", required_argument, NULL, 'p'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct arguments arguments = {
        .command = "odds report", .usage = usage, .letters = "h", .known = known};
    struct report_options options = {.top = NONE};
    for (int letter; (letter = arguments_next(&arguments, argc, argv));)
        read_option(&arguments, letter, &options);
    if (argc - optind != 1)
        arguments_refuse(&arguments, "name one folder of reports; a second goes after --compare");
    if (options.json && options.sarif)
        arguments_refuse(&arguments, "--json and --sarif both print, so choose one");
    if (!options.page.path && (options.page.sources || arguments.choices.rules ||
                               arguments.choices.model || arguments.has_predict))
        arguments_refuse(&arguments, "--sources, --rules, --model and --predict need --html");
    if (!options.page.path && options.page.other_folder && (options.json || options.sarif))
        arguments_refuse(&arguments, "--compare shows only in text and in --html");
    options.page.folder = argv[optind];
    options.page.choices = arguments.choices;
    options.page.has_predict = arguments.has_predict;
    int status = arguments.is_over ? arguments.status : report(&options);
    free(options.thresholds.limits.items);
    return status;
}
