#include "profile/portable.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Fewer landmarks than this say too little to tell a function from all others. */
enum { LEAST_LIKENESS = 3 };

const char *const record_words[] = {"function", "like", "unit"};
const char *const landmark_words[] = {"if", "switch", "call", "divide", "string"};
const char *const histogram_words[] = {"targets", "divisors",  "powers",    "quotients",
                                       "sizes",   "mean-size", "alignment", "trips"};

char *portable_word(const char *text)
{
    char *word = reallocate(NULL, strlen(text) + 1, 3), *end = word;
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c <= ' ' || *c == '%' || *c > '~')
            end += sprintf(end, "%%%02X", *c);
        else
            *end++ = (char)*c;
    if (end == word)
        *end++ = '%';
    *end = '\0';
    return word;
}

char *portable_unescape(char *word)
{
    char *end = word;
    for (const char *c = word; *c; c++)
        if (*c == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2])) {
            *end++ = (char)strtol((char[]){c[1], c[2], '\0'}, NULL, 16);
            c += 2;
        } else {
            *end++ = *c;
        }
    *end = '\0';
    return word;
}

char *portable_likeness(const struct trained *function)
{
    return format_text("%012" PRIx64, trained_likeness(function) >> 16);
}

static bool is_indexed(const struct trained *function, enum record_kind kind)
{
    return function->entries > 0 && !function->shared &&
           function->landmarks.count >= (kind == RECORD_LIKE ? LEAST_LIKENESS : 1);
}

/* What ran at all still shows after a small weight. */
static int64_t whole(double count)
{
    return count > 0 ? llround(fmin(fmax(count, 1), PORTABLE_LARGEST_COUNT)) : 0;
}

static unsigned scent(const struct way *way)
{
    return (unsigned)way->does << SCENT_BITS | way->next;
}

static void write_histogram(FILE *out, const struct histogram *histogram)
{
    /* Bins must not add up to more than the total, so all shrink together. */
    double factor = fmin(1, PORTABLE_LARGEST_COUNT / (double)histogram->total);
    fprintf(out, "    %s %" PRId64, histogram_words[histogram->kind],
            whole((double)histogram->total));
    long room = PORTABLE_LONGEST_SYMBOL;
    for (int i = 0; i < histogram->bin_count && i < PORTABLE_MOST_BINS; i++) {
        const struct bin *bin = &histogram->bins[i];
        int64_t count = (int64_t)((double)bin->count * factor);
        if (bin->symbol && (long)strlen(bin->symbol) < room)
            room -= fprintf(out, " %s:%" PRId64, bin->symbol, count);
        else if (!bin->symbol && room > 0)
            room -= fprintf(out, " %" PRId64 ":%" PRId64, bin->value, count);
    }
    fputc('\n', out);
}

static void write_landmark(FILE *out, const struct trained *function,
                           const struct landmark *landmark)
{
    const struct way *ways = landmark_ways(function, landmark);
    fprintf(out, "  %s ", landmark_words[landmark->kind]);
    if (landmark->kind == LANDMARK_IF)
        fprintf(out, "%" PRId64 " %" PRId64 " %06x %06x ", whole(ways[0].count),
                whole(ways[1].count), scent(ways), scent(ways + 1));
    fprintf(out, "%s\n", landmark->text);
    for (int w = 0; landmark->kind == LANDMARK_SWITCH && w < landmark->way_count; w++) {
        if (ways[w].label == LABEL_DEFAULT)
            fputs("    case default", out);
        else
            fprintf(out, "    case %" PRId64, ways[w].label);
        fprintf(out, " %" PRId64 " %06x\n", whole(ways[w].count), scent(ways + w));
    }
    for (int h = 0; h < landmark->histogram_count; h++)
        if (function->histograms.all.items[landmark->first_histogram + h].bin_count)
            write_histogram(out, &function->histograms.all.items[landmark->first_histogram + h]);
}

void portable_write_function(FILE *out, const struct trained *function)
{
    fprintf(out, "function %s %s\n", function->symbol, function->unit);
    if (function->shared)
        fputs("  shared\n", out);
    if (function->entries <= 0)
        return;
    fprintf(out, "  entries %" PRId64 "\n", whole(function->entries));
    if (function->first_run)
        fprintf(out, "  first %d\n", function->first_run);
    for (int i = 0; i < function->landmarks.count; i++)
        write_landmark(out, function, &function->landmarks.items[i]);
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void write_index(FILE *out, const struct trained *functions, int count)
{
    ARRAY(char *) lines = {0};
    for (const struct trained *function = functions; function < functions + count; function++) {
        if (is_indexed(function, RECORD_UNIT))
            *ARRAY_ADD(lines) = format_text("unit %s %s", function->unit, function->symbol);
        if (is_indexed(function, RECORD_LIKE)) {
            char *likeness = portable_likeness(function);
            *ARRAY_ADD(lines) =
                format_text("like %s %s %s", likeness, function->symbol, function->unit);
            free(likeness);
        }
    }
    if (lines.count)
        qsort((void *)lines.items, lines.count, sizeof *lines.items, compare_lines);
    for (int i = 0; i < lines.count; i++)
        if (!i || strcmp(lines.items[i - 1], lines.items[i]) != 0)
            fprintf(out, "%s%s\n", i ? "" : "\n", lines.items[i]);
    for (int i = 0; i < lines.count; i++)
        free(lines.items[i]);
    free((void *)lines.items);
}

void portable_write(FILE *out, const struct program_summary *summary,
                    const struct trained *functions, int count)
{
    fprintf(out, PORTABLE_FORMAT " %d\nsource %s\nruns %" PRId64 "\nlargest %" PRId64 "\n\n",
            PORTABLE_VERSION, summary->sampled ? "samples" : "counters", whole(summary->runs),
            whole(summary->largest));
    for (int i = 0; i < count; i++)
        portable_write_function(out, &functions[i]);
    write_index(out, functions, count);
    fputs("\nend\n", out);
}
