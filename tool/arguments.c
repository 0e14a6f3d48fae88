#include "tool/arguments.h"

#include "tool/terminal.h"
#include "tool/verbs.h"

#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void finish(struct arguments *arguments, int status)
{
    fputs(arguments->usage, status == EXIT_SUCCESS ? stdout : stderr);
    arguments->is_over = true;
    arguments->status = status;
}

int arguments_refuse(struct arguments *arguments, const char *format, ...)
{
    if (arguments->is_over)
        return arguments->status;
    char cause[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    fprintf(stderr, "%s: ", arguments->command);
    terminal_put(cause, stderr);
    putc('\n', stderr);
    finish(arguments, EXIT_USAGE);
    return arguments->status;
}

int arguments_count(struct arguments *arguments, const char *option)
{
    char *end;
    long value = strtol(optarg, &end, 10);
    if (end == optarg || *end || value < 0 || value > INT_MAX)
        arguments_refuse(arguments, "%s takes a count, not '%s'", option, optarg);
    return (int)value;
}

double arguments_number(struct arguments *arguments, const char *option, double most)
{
    char *end;
    double value = strtod(optarg, &end);
    if (end == optarg || *end || !(value >= 0 && value <= most))
        arguments_refuse(arguments, "%s takes a number from 0 to %g, not '%s'", option, most,
                         optarg);
    return value;
}

static void read_predict(struct arguments *arguments)
{
    arguments->has_predict = true;
    arguments->choices.learned = strcmp(optarg, "learned") == 0;
    if (!arguments->choices.learned && strcmp(optarg, "classic") != 0)
        arguments_refuse(arguments, "--predict takes learned or classic, not '%s'", optarg);
}

int arguments_next(struct arguments *arguments, int argc, char **argv)
{
    argv[0] = arguments->command; /* getopt starts its messages with this */
    while (!arguments->is_over) {
        int letter = getopt_long(argc, argv, arguments->letters, arguments->known, NULL);
        switch (letter) {
        case 'R': arguments->choices.rules = optarg; break;
        case 'M': arguments->choices.model = optarg; break;
        case 'P': read_predict(arguments); break;
        case 'h': finish(arguments, EXIT_SUCCESS); break;
        case '?': finish(arguments, EXIT_USAGE); break;
        case -1:
            arguments->choices.learned |= !arguments->has_predict;
            if (arguments->choices.model && !arguments->choices.learned)
                arguments_refuse(arguments, "--model needs --predict learned");
            return 0;
        default: return letter;
        }
    }
    return 0;
}
