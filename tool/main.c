/* The odds command: finds the verb and runs it. */
#include "profile/memory.h"
#include "profile/version.h"
#include "tool/terminal.h"
#include "tool/verbs.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct verb {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} verbs[] = {
    {"report", report_verb, "sum up a whole build: passes to blame, lost hints, cold loops"},
    {"profile", profile_verb, "make, merge or check a portable profile"},
    {"score", score_verb, "measure predicted probabilities against real runs"},
    {"fit", fit_verb, "fit the heuristics, or train a model, on recorded runs"},
    {"explain", explain_verb, "say why the branches of a source line have their probabilities"},
    {"facts", facts_verb, "list the facts and heuristics that rules can name"},
};

enum { VERB_COUNT = sizeof verbs / sizeof *verbs };

static void print_usage(FILE *out)
{
    fputs("usage: odds VERB [ARGUMENT...]\n"
          "       odds --help | --version\n\n",
          out);
    for (int i = 0; i < VERB_COUNT; i++)
        fprintf(out, "  %-9s %s\n", verbs[i].name, verbs[i].summary);
    fputs("\n'odds VERB --help' describes one verb.\n", out);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h")) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (!strcmp(argv[1], "--version")) {
        puts("odds " ODDS_VERSION);
        return EXIT_SUCCESS;
    }
    for (int i = 0; i < VERB_COUNT; i++)
        if (!strcmp(argv[1], verbs[i].name))
            return verbs[i].run(argc - 1, argv + 1);
    terminal_complain(format_text("unknown verb '%s'; 'odds --help' lists them", argv[1]));
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);
    if (fflush(stdout) || ferror(stdout)) {
        fprintf(stderr, "odds: cannot write the output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
