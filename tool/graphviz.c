#include "tool/graphviz.h"

#include "profile/memory.h"
#include "tool/short_number.h"

#include <errno.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Far more than the plugin writes, and little enough for Graphviz to be quick. */
enum { MOST_BLOCKS = 32, MOST_EDGES = 96 };

/* The places in a block's and an edge's list. */
enum { NUMBER, ORIGIN, LINE, COUNT, COMES, GOES, FIRST_FAULT };
enum { SOURCE, TARGET, PROBABILITY };

struct drawing {
    FILE *dot;
    const json_t *blocks, *edges;
    size_t block_count, edge_count;
    const json_t *earlier;
    bool is_repair;
};

static double at(const json_t *list, size_t place)
{
    return json_number_value(json_array_get(list, place));
}

static const char *percent(double probability)
{
    static char text[32];
    snprintf(text, sizeof text, probability > 0.99 && probability < 1 ? "%.4g%%" : "%.3g%%",
             100 * probability);
    return text;
}

static bool was_mended(const struct drawing *drawing, const char *list, size_t item, size_t place)
{
    const json_t *now = strcmp(list, "blocks") == 0 ? drawing->blocks : drawing->edges;
    double a = at(json_array_get(json_object_get(drawing->earlier, list), item), place),
           b = at(json_array_get(now, item), place);
    return drawing->is_repair && fabs(a - b) > 0.005 * fmax(a, b);
}

static void describe_fault(const struct drawing *drawing, size_t b, const char *fault)
{
    static const char *const words[][2] = {
        {"unset", "uninitialised"}, {"trips", "wrong trips"},        {"bound", "estimate > bound"},
        {"lost", "loop lost"},      {"calls", "call graph differs"}, {"notes", "note differs"},
        {"cold", "in cold section"}};
    const json_t *block = json_array_get(drawing->blocks, b);
    double comes = at(block, COMES), goes = at(block, GOES);
    for (size_t e = 0; e < drawing->edge_count; e++) {
        const json_t *edge = json_array_get(drawing->edges, e);
        const json_t *source =
            json_array_get(drawing->blocks, json_integer_value(json_array_get(edge, SOURCE)));
        comes += at(edge, TARGET) == (double)b ? at(source, COUNT) * at(edge, PROBABILITY) : 0;
        goes += at(edge, SOURCE) == (double)b ? at(edge, PROBABILITY) : 0;
    }
    if (strcmp(fault, "in") == 0)
        fprintf(drawing->dot, "\\n%s enter", short_number(comes));
    if (strcmp(fault, "out") == 0)
        fprintf(drawing->dot, "\\n%s leave", percent(goes));
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcmp(fault, words[i][0]) == 0)
            fprintf(drawing->dot, "\\n%s", words[i][1]);
}

/* Of the blocks that share an origin, the lowest number is taken for the original. */
static bool is_copy(const struct drawing *drawing, const json_t *block)
{
    for (size_t b = 0; b < drawing->block_count; b++) {
        const json_t *other = json_array_get(drawing->blocks, b);
        if (at(other, ORIGIN) == at(block, ORIGIN) && at(other, NUMBER) < at(block, NUMBER))
            return true;
    }
    return false;
}

static void describe_block(const struct drawing *drawing, size_t b)
{
    FILE *dot = drawing->dot;
    const json_t *block = json_array_get(drawing->blocks, b);
    double number = at(block, NUMBER), origin = at(block, ORIGIN);
    bool is_new = drawing->earlier && (origin < 0 || is_copy(drawing, block));
    fprintf(dot, "b%zu [class=\"%s%s%s\" label=\"", b,
            json_array_size(block) > FIRST_FAULT ? "bad " : "", is_new ? "new " : "",
            was_mended(drawing, "blocks", b, COUNT) ? "mended" : "block");
    fprintf(dot, number == 0 ? "entry" : number == 1 ? "exit" : "bb %.0f", number);
    if (is_new)
        fputs(", new", dot);
    if (drawing->earlier && origin >= 0 && origin != number)
        fprintf(dot, is_new ? "\\nfrom bb %.0f" : "\\nwas bb %.0f", origin);
    if (at(block, LINE) > 0)
        fprintf(dot, "\\nline %.0f", at(block, LINE));
    fprintf(dot, "\\nruns %s",
            json_is_null(json_array_get(block, COUNT)) ? "?" : short_number(at(block, COUNT)));
    for (size_t i = FIRST_FAULT; i < json_array_size(block); i++)
        if (json_is_string(json_array_get(block, i)))
            describe_fault(drawing, b, json_string_value(json_array_get(block, i)));
    fputs("\"]\n", dot);
    if (at(block, COMES) > 0)
        fprintf(dot,
                "i%zu [class=stub shape=plain label=\"%s\"] i%zu -> b%zu [class=stub weight=4]\n",
                b, short_number(at(block, COMES)), b, b);
    if (at(block, GOES) > 0)
        fprintf(dot,
                "o%zu [class=stub shape=plain label=\"%s\"] b%zu -> o%zu [class=stub weight=4]\n",
                b, percent(at(block, GOES)), b, b);
}

static void describe_edge(const struct drawing *drawing, size_t e)
{
    const json_t *edge = json_array_get(drawing->edges, e);
    double probability = at(edge, PROBABILITY);
    bool mended = was_mended(drawing, "edges", e, PROBABILITY);
    fprintf(drawing->dot, "b%zu -> b%zu [class=\"%s\" label=\" %s\"]\n",
            (size_t)json_integer_value(json_array_get(edge, SOURCE)),
            (size_t)json_integer_value(json_array_get(edge, TARGET)), mended ? "mended" : "flow",
            json_is_null(json_array_get(edge, PROBABILITY)) ? "?"
            : probability == 1 && !mended                   ? ""
                                                            : percent(probability));
}

void graphviz_describe(FILE *dot, const json_t *graph, const json_t *earlier, bool is_repair)
{
    struct drawing drawing = {dot, json_object_get(graph, "blocks"),
                              json_object_get(graph, "edges"), .earlier = earlier,
                              .is_repair = is_repair};
    drawing.block_count = (size_t)fmin((double)json_array_size(drawing.blocks), MOST_BLOCKS);
    drawing.edge_count = (size_t)fmin((double)json_array_size(drawing.edges), MOST_EDGES);
    fputs("digraph { bgcolor=transparent nodesep=0.16 ranksep=0.16\n"
          "node [shape=box style=rounded fontname=monospace fontsize=10 height=0.2 width=0.2 "
          "margin=\"0.08,0.05\"]\n"
          "edge [fontname=monospace fontsize=10 arrowsize=0.6]\n",
          dot);
    for (size_t b = 0; b < drawing.block_count; b++)
        describe_block(&drawing, b);
    for (size_t e = 0; e < drawing.edge_count; e++)
        describe_edge(&drawing, e);
    fputs("}\n", dot);
}

static char *run_dot(FILE *input, FILE *output)
{
    posix_spawn_file_actions_t actions;
    pid_t child;
    int status;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    int error = posix_spawnp(&child, "dot", &actions, NULL,
                             (char *const[]){"dot", "-q", "-Tsvg", NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        return format_text("the page has no graphs: cannot run Graphviz's dot: %s",
                           strerror(error));
    return waitpid(child, &status, 0) == child && status == 0
               ? NULL
               : format_text("the page has no graphs: Graphviz's dot failed");
}

char *graphviz_draw(const char *source, json_t *drawings)
{
    FILE *input = tmpfile(), *output = tmpfile();
    bool is_ready =
        input && output && fputs(source, input) != EOF && fseek(input, 0, SEEK_SET) == 0;
    char *problem = is_ready
                        ? run_dot(input, output)
                        : format_text("the page has no graphs: cannot write a temporary file: %s",
                                      strerror(errno));
    char *text = NULL;
    size_t room = 0;
    if (!problem && fseek(output, 0, SEEK_SET) == 0 && getdelim(&text, &room, '\0', output) > 0)
        for (const char *start, *end = text;
             (start = strstr(end, "<svg")) && (end = strstr(start, "</svg>"));)
            json_array_append_new(drawings, json_stringn(start, end + strlen("</svg>") - start));
    free(text);
    if (input)
        fclose(input);
    if (output)
        fclose(output);
    return problem;
}
