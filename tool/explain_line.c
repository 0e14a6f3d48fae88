#include "tool/explain_line.h"

#include "predict/texts.h"
#include "tool/short_number.h"
#include "tool/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { LABEL_WIDTH = 16 };

/* Takes the text over. */
static void put(const char *label, char *text)
{
    struct screen screen = terminal_screen();
    char *line = format_text("  %-*s %s", LABEL_WIDTH - 3, label, text);
    terminal_put_line(line, &screen, LABEL_WIDTH, false, stdout);
    free(line);
    free(text);
}

static void put_place(const struct sources *sources, int file, int line)
{
    json_t *lines = source_lines(file);
    const char *text = json_string_value(json_array_get(lines, line - 1));
    char *heading = format_text("%s:%d", sources_name(sources, file), line);
    if (text && !sources_is_changed(sources, file))
        append_text(&heading, ": %s", text + strspn(text, " \t"));
    for (char *tab = heading; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    struct screen screen = terminal_screen();
    terminal_put_line(heading, &screen, LABEL_WIDTH, true, stdout);
    if (sources_is_changed(sources, file))
        put("warning", format_text("the file has changed since it was compiled; this is about the "
                                   "line as it was then"));
    free(heading);
    json_decref(lines);
}

static void put_heat(const json_t *note)
{
    double runs = member_number(note, "runs");
    const char *level = member_text(note, "size");
    if (!json_object_get(note, "runs"))
        return;
    if (json_is_true(json_object_get(note, "measured")))
        put("runs", format_text("%.0f time%s in training", runs, runs == 1 ? "" : "s"));
    else
        put("runs", format_text("%s time%s for each call, as guessed after inlining",
                                short_number(runs), runs == 1 ? "" : "s"));
    put("size level", *level ? format_text("%s: %s", level, member_text(note, "why"))
                             : format_text("no: it may be hot, and is compiled for speed"));
}

static void put_calls(const json_t *note)
{
    const char *callee;
    json_t *says;
    json_object_foreach (json_object_get(note, "calls"), callee, says) {
        put("calls", format_text("%s", callee));
        for (size_t i = 0; i < json_array_size(says); i++)
            if (json_is_string(json_array_get(says, i)))
                put("", format_text("  %s", json_string_value(json_array_get(says, i))));
    }
}

static void put_finding(const struct overview *overview, const struct finding *finding)
{
    char *text = format_text("%s", text_of(finding->message));
    if (finding->function)
        append_text(&text, "; in %s", text_of(finding->function));
    if (kind_has_weight(finding->kind))
        append_text(&text, "; weight %s", short_number(finding->weight));
    put(finding_kinds[finding->kind].name, text);
    for (int i = 0; i < finding->cause_count; i++) {
        char *cause = cause_describe(&overview->findings.causes.items[finding->first_cause + i],
                                     &overview->sources);
        put("", format_text("  %s", cause));
        free(cause);
    }
}

/* Counts them, and prints them if `prints`. */
static int put_findings(const struct overview *overview, int file, int line, bool prints)
{
    int count = 0;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        for (int i = 0; i < overview->findings.of[kind].count; i++) {
            const struct finding *finding = &overview->findings.of[kind].items[i];
            /* The branch itself, and the function's match, are shown anyway. */
            if (finding->file != file || finding->line != line || kind == KIND_MISPREDICTION ||
                kind == KIND_UNMATCHED)
                continue;
            count++;
            if (prints)
                put_finding(overview, finding);
        }
    return count;
}

static void put_repairs(const json_t *note)
{
    const json_t *repairs = json_object_get(note, "repaired");
    for (size_t i = 0; i < json_array_size(repairs); i++) {
        const json_t *repair = json_array_get(repairs, i);
        put("repaired", format_text("%s; in %s; weight %s", member_text(repair, "message"),
                                    member_text(repair, "function"),
                                    short_number(member_number(repair, "weight"))));
    }
}

/* Reports say where a function starts and not where it ends, so this is the last one to start. */
static void put_matches(json_t *lines, int line)
{
    const char *number;
    const json_t *matches = NULL;
    json_t *note;
    long nearest = 0;
    json_object_foreach (lines, number, note) {
        long start = strtol(number, NULL, 10);
        if (start <= line && start > nearest && json_object_get(note, "portable")) {
            nearest = start;
            matches = json_object_get(note, "portable");
        }
    }
    for (size_t i = 0; i < json_array_size(matches); i++) {
        const json_t *match = json_array_get(matches, i),
                     *missed = json_object_get(match, "missed");
        char *text =
            format_text("%s: %s", member_text(match, "function"), member_text(match, "message"));
        bool is_missed = false;
        for (size_t m = 0; m < json_array_size(missed); m++)
            is_missed |= json_integer_value(json_array_get(missed, m)) == line;
        if (is_missed)
            append_text(&text, "; so a branch of this line is predicted");
        put("profile", text);
    }
}

bool explain_line(const struct overview *overview, const json_t *notes, int file, int line,
                  bool has_branch)
{
    char number[16];
    snprintf(number, sizeof number, "%d", line);
    json_t *lines = json_object_get(notes, text_of(file));
    const json_t *note = json_object_get(lines, number);
    if (!note && !has_branch && !put_findings(overview, file, line, false))
        return false;
    put_place(&overview->sources, file, line);
    put_heat(note);
    put_findings(overview, file, line, true);
    put_matches(lines, line);
    put_repairs(note);
    put_calls(note);
    return true;
}
