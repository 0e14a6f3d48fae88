/* What the verbs' command lines have in common. */
#ifndef ODDS_TOOL_ARGUMENTS_H
#define ODDS_TOOL_ARGUMENTS_H

#include "predict/choose.h"

#include <getopt.h>

/* Rows for getopt_long, and their help. */
// clang-format off
#define PREDICTOR_OPTIONS \
    {"rules", required_argument, NULL, 'R'}, \
    {"model", required_argument, NULL, 'M'}, \
    {"predict", required_argument, NULL, 'P'}
#define PREDICTOR_HELP \
    "  --rules FILE    change the heuristics, as the plugin's rules=FILE does\n" \
    "  --model FILE    use a model from 'odds fit'\n" \
    "  --predict WHAT  learned or classic\n"
// clang-format on

struct arguments {
    /* Such as "odds score". */
    char *command;
    const char *usage;
    /* For getopt_long. */
    const char *letters;
    const struct option *known;

    struct choices choices;
    bool has_predict;
    /* The verb has nothing more to do than to give this status. */
    bool is_over;
    int status;
};

/* Gives the letter of the next option that is the verb's own, or 0 after the last. Deals with
   --help, PREDICTOR_OPTIONS and unknown options. */
int arguments_next(struct arguments *arguments, int argc, char **argv);

/* The value of the option in hand. */
int arguments_count(struct arguments *arguments, const char *option);
double arguments_number(struct arguments *arguments, const char *option, double most);

/* Says what is wrong with the command line, unless something was before. Gives the status. */
int arguments_refuse(struct arguments *arguments, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
