/* odds profile: makes, merges and checks portable profiles. */
#include "profile/files.h"
#include "tool/arguments.h"
#include "tool/merging.h"
#include "tool/terminal.h"
#include "tool/verbs.h"

#include <stdlib.h>
#include <sys/stat.h>

#define LEAST_WEIGHT 1e-6
#define MOST_WEIGHT 1e3

static const char usage[] =
    "usage: odds profile INPUT... -o FILE [--weights LIST]\n"
    "       odds profile --check FILE...\n\n"
    "Makes a portable profile, for the plugin's profile=FILE. An INPUT is a folder of reports "
    "from\n"
    "a build with -fprofile-use or -fauto-profile, or another portable profile.\n\n"
    "  -o, --output FILE  where to write it; it may be one of the inputs\n"
    "  --weights LIST     what to multiply each input's counts by, such as 1,0.25\n"
    "  --check            read every line of each FILE, and write nothing\n";

struct request {
    const char *output, *weights;
    bool check;
};

static void read_weights(struct arguments *arguments, const char *list, double *weights, int count)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        weights[i] = list ? strtod(list, &end) : 1;
        if (!list)
            continue;
        if (!(weights[i] >= LEAST_WEIGHT && weights[i] <= MOST_WEIGHT) ||
            *end != (i + 1 < count ? ',' : '\0')) {
            arguments_refuse(arguments,
                             "--weights takes a number from %g to %g for each of the %d inputs, "
                             "with commas between",
                             LEAST_WEIGHT, MOST_WEIGHT, count);
            return;
        }
        list = end + 1;
    }
}

static void describe(const char *path, const struct merging *merging)
{
    int run = 0;
    long branches = 0;
    for (int i = 0; i < merging->functions.count; i++) {
        const struct trained *function = &merging->functions.items[i];
        run += function->entries > 0;
        for (int l = 0; l < function->landmarks.count; l++)
            branches += function->landmarks.items[l].way_count > 0;
    }
    terminal_put(path, stdout);
    printf(": %d functions, of which %d ran, with %ld branches\n", merging->functions.count, run,
           branches);
}

static char *write_profile(const char *path, const struct merging *merging)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return format_text("out of memory");
    portable_write(out, &merging->summary, merging->functions.items, merging->functions.count);
    char *problem = fclose(out) ? format_text("out of memory") : file_replace(path, text, size);
    free(text);
    return problem;
}

static char *make(const char *output, char **inputs, const double *weights, int count)
{
    struct merging merging = {0};
    char *problem = NULL;
    for (int i = 0; i < count && !problem; i++) {
        struct stat status;
        problem = stat(inputs[i], &status) == 0 && S_ISDIR(status.st_mode)
                      ? merging_add_folder(&merging, inputs[i], weights[i])
                      : merging_add_profile(&merging, inputs[i], weights[i], false);
    }
    if (!problem) {
        merging_finish(&merging);
        problem = write_profile(output, &merging);
    }
    if (!problem)
        describe(output, &merging);
    merging_free(&merging);
    return problem;
}

static char *check(const char *path)
{
    struct merging merging = {0};
    char *problem = merging_add_profile(&merging, path, 1, true);
    if (!problem)
        describe(path, &merging);
    merging_free(&merging);
    return problem;
}

int profile_verb(int argc, char **argv)
{
    static const struct option known[] = {{"output", required_argument, NULL, 'o'},
                                          {"weights", required_argument, NULL, 'w'},
                                          {"check", no_argument, NULL, 'c'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    struct arguments arguments = {
        .command = "odds profile", .usage = usage, .letters = "ho:", .known = known};
    struct request request = {0};
    for (int letter; (letter = arguments_next(&arguments, argc, argv));) {
        request.output = letter == 'o' ? optarg : request.output;
        request.weights = letter == 'w' ? optarg : request.weights;
        request.check |= letter == 'c';
    }
    int count = argc - optind, status = EXIT_SUCCESS;
    if (!count)
        return arguments_refuse(&arguments, "name a folder of reports or a profile");
    if (request.check ? request.output || request.weights : !request.output)
        return arguments_refuse(&arguments, "give either -o FILE or --check");
    double *weights = reallocate(NULL, count, sizeof *weights);
    read_weights(&arguments, request.weights, weights, count);
    if (arguments.is_over)
        status = arguments.status;
    else if (!request.check)
        status = terminal_complain(make(request.output, argv + optind, weights, count));
    else
        for (int i = optind; i < argc; i++)
            status |= terminal_complain(check(argv[i]));
    free(weights);
    return status;
}
