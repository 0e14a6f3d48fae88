#include "tool/report_text.h"

#include "predict/texts.h"
#include "profile/graph.h"
#include "tool/short_number.h"
#include "tool/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 10, LONG_NAME = 48, MARGIN = 10 };

struct page {
    const struct overview *overview, *other;
    struct screen screen;
    int top;
    /* Null while the lines are only counted. */
    FILE *out;
    int lines;
};

/* Takes the text over. */
static void put(struct page *page, char *text, bool is_heading)
{
    page->lines +=
        terminal_put_line(text, &page->screen, is_heading ? 0 : MARGIN, is_heading, page->out);
    free(text);
}

static void put_heading(struct page *page, const char *title, int shown, int count)
{
    put(page, format_text("%s", ""), false);
    put(page,
        count == NONE   ? format_text("%s", title)
        : shown < count ? format_text("%s (%d of %d)", title, shown, count)
                        : format_text("%s (%d)", title, count),
        true);
}

/* Drops the arguments of templates from a long name. */
static char *short_name(const char *name)
{
    char *shortened = format_text("%s", name), *end = shortened;
    if (strlen(name) <= LONG_NAME)
        return shortened;
    const char *symbolic = strstr(name, "::operator");
    int depth = 0;
    for (const char *at = name; *at; at++) {
        bool counts = !symbolic || at < symbolic;
        depth -= counts && *at == '>' && depth;
        if (!depth)
            *end++ = *at;
        depth += counts && *at == '<';
    }
    *end = '\0';
    return shortened;
}

static char *short_message(const struct overview *overview, const struct finding *finding)
{
    char *text = finding_describe(finding, &overview->findings, &overview->sources);
    const char *callee = text_of(finding->subject), *at = strstr(text, callee);
    if (finding->kind != KIND_OPAQUE_CALL || !at)
        return text;
    char *name = short_name(callee),
         *shortened = format_text("%.*s%s%s", (int)(at - text), text, name, at + strlen(callee));
    free(name);
    free(text);
    return shortened;
}

char *finding_line(const struct overview *overview, const struct finding *finding)
{
    char *line = format_text("%s", sources_name(&overview->sources, finding->file)),
         *name = short_name(text_of(finding->function)), *text = short_message(overview, finding);
    if (finding->file && finding->line)
        append_text(&line, ":%d", finding->line);
    if (*name)
        append_text(&line, "%sin %s", *line ? " " : "", name);
    append_text(&line, "%s%s", *line ? ": " : "", text);
    if (finding->kind != KIND_CHANGED && sources_is_changed(&overview->sources, finding->file))
        append_text(&line, " [source changed]");
    free(name);
    free(text);
    return line;
}

static void put_findings(struct page *page, enum finding_kind kind)
{
    const struct overview *overview = page->overview;
    const struct finding *all = overview->findings.of[kind].items;
    int count = overview->findings.of[kind].count, shown = 0;
    bool marks = overview->has_baseline && kind_is_problem(kind);
    if (!count)
        return;
    put_heading(page, finding_kinds[kind].title, page->top,
                kind_is_problem(kind) || kind == KIND_LEFT_ALONE ? count : NONE);
    /* What the baseline does not have comes first. */
    for (int old = 0; old <= 1; old++)
        for (int i = 0; i < count && shown < page->top; i++) {
            if (all[i].in_baseline != old)
                continue;
            char *line = finding_line(overview, &all[i]);
            put(page,
                format_text("%*s  %s%s", kind_has_weight(kind) ? MARGIN - 2 : 0,
                            kind_has_weight(kind) ? short_number(all[i].weight) : "",
                            marks && !old ? "[new] " : "", line),
                false);
            free(line);
            shown++;
        }
}

static double found_by(const struct overview *overview, int name)
{
    for (int i = 0; i < overview->passes.all.count; i++)
        if (overview->passes.all.items[i].name == name)
            return overview->passes.all.items[i].found;
    return 0;
}

static void put_pass(struct page *page, const struct pass_sum *pass)
{
    char *row = format_text("%*s  %-24s %10.0f %9.0f", MARGIN - 2, short_number(pass->weight),
                            text_of(pass->name), pass->found, pass->repaired);
    if (page->other)
        append_text(&row, " %9.0f", found_by(page->other, pass->name));
    if (page->overview->passes.has_costs)
        append_text(&row, " %+9.0f %+11.1f", pass->size, pass->time);
    put(page, row, false);
}

static void put_passes(struct page *page)
{
    const struct overview *overview = page->overview;
    int count = 0, shown = 0;
    for (int i = 0; i < overview->passes.all.count; i++)
        count += overview->passes.all.items[i].found > 0;
    if (!count)
        return;
    put_heading(page, "Passes that damaged the profile most", page->top, count);
    put(page,
        format_text("%*s  %-24s %10s %9s%s%s", MARGIN - 2, "weight", "pass", "mismatches",
                    "repaired", page->other ? "  compared" : "",
                    overview->passes.has_costs ? "      size        time" : ""),
        false);
    for (int i = 0; i < overview->passes.all.count && shown < page->top; i++)
        if (overview->passes.all.items[i].found > 0) {
            put_pass(page, &overview->passes.all.items[i]);
            shown++;
        }
}

static void append_count(char **text, const char *before, int count, const char *noun)
{
    append_text(text, "%s%d %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void put_build(struct page *page)
{
    const struct overview *overview = page->overview;
    const struct totals *totals = &overview->totals;
    char *text = NULL;
    append_count(&text, "", totals->units, "unit");
    if (totals->links)
        append_count(&text, ", ", totals->links, "link");
    append_count(&text, ", ", totals->functions, "function");
    for (int i = 0; i < overview->compilers.count; i++)
        append_text(&text, "%s %s", i ? " and" : ", GCC", text_of(overview->compilers.items[i]));
    append_text(&text, "%s. Weights are executions %s.", totals->observed ? ", only observed" : "",
                totals->has_feedback || overview_has_profile(overview) ? "in training"
                                                                       : "per call, as guessed");
    put(page, text, false);
    char *here = realpath(".", NULL), *root = overview->sources.root;
    if (root && *root && (!here || strcmp(here, root) != 0))
        put(page, format_text("Paths are relative to %s.", root), false);
    free(here);
    if (overview_has_profile(overview))
        put(page,
            format_text(
                "The portable profile matches %.1f%% of branches (%.0f of %.0f). Functions: "
                "%d exact, %d partial, %d absent, %d never run.",
                100 * overview_matched(overview), totals->matched, totals->branches,
                totals->matches[MATCH_EXACT], totals->matches[MATCH_PARTIAL],
                totals->matches[MATCH_ABSENT], totals->matches[MATCH_UNRUN]),
            false);
}

static void put_verdict(struct page *page)
{
    const struct overview *overview = page->overview;
    int problems = 0, fresh = 0;
    double found = 0, repaired = 0;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        for (int i = 0; kind_is_problem(kind) && i < overview->findings.of[kind].count; i++) {
            problems++;
            fresh += !overview->findings.of[kind].items[i].in_baseline;
        }
    for (int i = 0; i < overview->passes.all.count; i++) {
        found += overview->passes.all.items[i].found;
        repaired += overview->passes.all.items[i].repaired;
    }
    char *text = NULL;
    append_count(&text, "", problems, "problem");
    if (overview->has_baseline)
        append_text(&text, ", %d new", fresh);
    if (overview->totals.hidden)
        append_text(&text, " (--system shows %d more in system headers)", overview->totals.hidden);
    append_text(&text, ". Passes made %.0f mismatch%s in the profile; %.0f repaired.", found,
                found == 1 ? "" : "es", repaired);
    if (overview->damaged.count) {
        append_count(&text, " Left out: ", overview->damaged.count, "damaged report");
        append_text(&text, ".");
    }
    put(page, text, true);
}

static void put_all(struct page *page)
{
    page->lines = 0;
    put_build(page);
    put_verdict(page);
    for (int kind = 0; page->top && kind < KIND_COUNT; kind++) {
        put_findings(page, kind);
        if (kind == KIND_COLD_LOOP)
            put_passes(page);
    }
}

void report_print_text(const struct overview *overview, const struct overview *other, int top)
{
    struct page page = {overview, other, terminal_screen(), top, NULL, 0};
    if (top == NONE)
        for (page.top = MOST_ROWS; page.top > 1; page.top--) {
            put_all(&page);
            /* The shell's prompt takes a line. */
            if (page.lines < page.screen.rows)
                break;
        }
    page.out = stdout;
    put_all(&page);
}
