#include "tool/trace_print.h"

#include "profile/json_text.h"
#include "tool/json_output.h"
#include "tool/terminal.h"

#include <inttypes.h>
#include <math.h>

enum { JSON_FORMAT_VERSION = 1 };

/* Scaled so that the errors of all lines add up to the program's. */
static double line_error(const struct scored_line *line, const struct trace_figures *figures)
{
    return line->weighted_error / (double)figures->executions;
}

static void print_line(const struct scored_line *line, const struct trace_figures *figures)
{
    printf("%7.4f %13" PRIu64 " %6d %9.1f%% %6.1f%%  ", line_error(line, figures), line->executions,
           line->jumps, 100 * jump_predicted_rate(line->worst_jump),
           100 * jump_true_rate(line->worst_jump));
    if (line->place.file) {
        terminal_put(line->place.file, stdout);
        printf(":%d", line->place.line);
    } else {
        printf("0x%" PRIx64, line->worst_jump->address);
    }
    if (line->place.function) {
        fputs(" (", stdout);
        terminal_put(line->place.function, stdout);
        putchar(')');
    }
    putchar('\n');
}

void trace_print_text(const struct trace_figures *figures, const scored_lines *worst)
{
    printf("direction match    %.1f%%\n", 100 * figures->direction);
    printf("probability error  %.4f\n", figures->error);
    printf("hit rate           %.1f%%\n", 100 * figures->hit);
    printf("perfect hit rate   %.1f%%\n", 100 * figures->perfect);
    if (isnan(figures->overlap))
        puts("frequency overlap  unknown");
    else
        printf("frequency overlap  %.1f%%\n", 100 * figures->overlap);
    printf("executions         %" PRIu64 ", by %d of %d jumps\n", figures->executions,
           figures->executed_jumps, figures->jumps);
    printf("taken jumps        %" PRIu64 "\n", figures->taken);
    if (figures->unpredicted_executions)
        printf("no probability     %" PRIu64 " executions, scored as 50%%\n",
               figures->unpredicted_executions);
    if (figures->unmapped_executions)
        printf("not in the map     %" PRIu64 " executions, not scored\n",
               figures->unmapped_executions);

    if (worst->count)
        puts("\n  error    executions  jumps  predicted    true  worst lines");
    for (int i = 0; i < worst->count; i++)
        print_line(&worst->items[i], figures);
}

static json_t *line_as_json(const struct scored_line *line, const struct trace_figures *figures)
{
    const struct source_place *place = &line->place;
    json_t *object = json_object();
    json_object_set_new(object, "file", place->file ? json_text(place->file) : json_null());
    json_object_set_new(object, "function",
                        place->function ? json_text(place->function) : json_null());
    json_object_set_new(object, "line", place->file ? json_integer(place->line) : json_null());
    json_object_set_new(object, "error", json_real(line_error(line, figures)));
    json_object_set_new(object, "executions", json_integer(line->executions));
    json_object_set_new(object, "jumps", json_integer(line->jumps));
    json_object_set_new(object, "address", json_sprintf("0x%" PRIx64, line->worst_jump->address));
    json_object_set_new(object, "predicted", json_real(jump_predicted_rate(line->worst_jump)));
    json_object_set_new(object, "true", json_real(jump_true_rate(line->worst_jump)));
    return object;
}

static json_t *figures_as_json(const struct trace_figures *figures)
{
    json_t *object = json_object();
    json_object_set_new(object, "version", json_integer(JSON_FORMAT_VERSION));
    json_object_set_new(object, "direction", json_real(figures->direction));
    json_object_set_new(object, "error", json_real(figures->error));
    json_object_set_new(object, "hit", json_real(figures->hit));
    json_object_set_new(object, "perfect", json_real(figures->perfect));
    json_object_set_new(object, "overlap",
                        isnan(figures->overlap) ? json_null() : json_real(figures->overlap));
    json_object_set_new(object, "executions", json_integer(figures->executions));
    json_object_set_new(object, "taken", json_integer(figures->taken));
    json_object_set_new(object, "unpredicted", json_integer(figures->unpredicted_executions));
    json_object_set_new(object, "unmapped", json_integer(figures->unmapped_executions));
    json_object_set_new(object, "jumps", json_integer(figures->jumps));
    json_object_set_new(object, "executed_jumps", json_integer(figures->executed_jumps));
    return object;
}

void trace_print_json(const struct trace_figures *figures, const scored_lines *worst)
{
    json_t *score = figures_as_json(figures), *lines = json_array();
    for (int i = 0; i < worst->count; i++)
        json_array_append_new(lines, line_as_json(&worst->items[i], figures));
    json_object_set_new(score, "worst", lines);
    json_print(score, 2);
}
