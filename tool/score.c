/* odds score: reads the options and hands over to the kind of scoring they ask for. */
#include "tool/callgrind.h"
#include "tool/trace_score.h"
#include "tool/verbs.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "usage: odds score --trace CALLGRIND_OUT PROGRAM [--json] [--worst N]\n"
    "\n"
    "Scores the jump probabilities of PROGRAM, an executable or shared library built with\n"
    "-fplugin-arg-odds-map, against a run recorded by\n"
    "  " CALLGRIND_COMMAND "\n"
    "\n"
    "  --trace FILE  Callgrind's output\n"
    "  --json        print JSON\n"
    "  --worst N     list the N source lines with the most error (default 10)\n";

struct score_options {
    const char *trace;
    int worst;
    bool json;
    bool help;
};

static bool parse_count(const char *option, const char *text, int *count)
{
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < 0 || value > INT_MAX) {
        fprintf(stderr, "odds score: %s takes a count, not '%s'\n", option, text);
        return false;
    }
    *count = (int)value;
    return true;
}

static bool parse_options(int argc, char **argv, struct score_options *options)
{
    static const struct option known[] = {
        {"trace", required_argument, NULL, 't'},
        {"worst", required_argument, NULL, 'w'},
        {"json", no_argument, NULL, 'j'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    argv[0] = "odds score"; /* getopt starts its messages with this */
    for (;;) {
        switch (getopt_long(argc, argv, "h", known, NULL)) {
        case -1: return true;
        case 't': options->trace = optarg; break;
        case 'j': options->json = true; break;
        case 'h': options->help = true; break;
        case 'w':
            if (!parse_count("--worst", optarg, &options->worst))
                return false;
            break;
        default: return false;
        }
    }
}

static int usage_error(void)
{
    fputs(usage, stderr);
    return EXIT_USAGE;
}

int score_verb(int argc, char **argv)
{
    struct score_options options = {.worst = 10};
    if (!parse_options(argc, argv, &options))
        return usage_error();
    if (options.help) {
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    }
    if (!options.trace || argc - optind != 1)
        return usage_error();

    char *complaint = score_trace(options.trace, argv[optind], options.worst, options.json);
    if (!complaint)
        return EXIT_SUCCESS;
    fprintf(stderr, "odds: %s\n", complaint);
    free(complaint);
    return EXIT_FAILURE;
}
