#include "tool/findings.h"

#include "predict/texts.h"
#include "profile/graph.h"
#include "tool/order.h"

#include <stdlib.h>
#include <string.h>

#define AS_ROW(constant, name, level, title, meaning) {name, level, title, meaning},
const struct kind finding_kinds[KIND_COUNT] = {FINDING_KINDS(AS_ROW)};

int kind_named(const char *name, size_t length)
{
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (strlen(finding_kinds[kind].name) == length &&
            strncmp(finding_kinds[kind].name, name, length) == 0)
            return kind;
    return NONE;
}

static int compare_texts(int a, int b)
{
    return a == b ? 0 : strcmp(text_of(a), text_of(b));
}

static int by_place(const struct finding *a, const struct finding *b)
{
    int order = compare_texts(a->file, b->file);
    order = order ? order : ORDER(a->line, b->line);
    order = order ? order : ORDER(a->column, b->column);
    order = order ? order : compare_texts(a->subject, b->subject);
    return order ? order : compare_texts(a->function, b->function);
}

static int by_weight(const void *left, const void *right)
{
    const struct finding *a = left, *b = right;
    int order = ORDER(b->weight, a->weight);
    order = order ? order : by_place(a, b);
    return order ? order : compare_texts(a->message, b->message);
}

static int copies_together(const void *a, const void *b)
{
    int order = by_place(a, b);
    return order ? order : by_weight(a, b);
}

void findings_rank(struct findings *findings, bool measured)
{
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        struct finding *all = findings->of[kind].items;
        int count = findings->of[kind].count, kept = 0;
        if (!count)
            continue;
        qsort(all, count, sizeof *all, copies_together);
        for (int i = 0; i < count; i++)
            if (!kept || by_place(&all[kept - 1], &all[i]) != 0)
                all[kept++] = all[i];
            else if (measured)
                all[kept - 1].weight += all[i].weight;
        qsort(all, findings->of[kind].count = kept, sizeof *all, by_weight);
    }
}

double findings_trim(struct findings *findings, enum finding_kind kind, int kept)
{
    struct finding *all = findings->of[kind].items;
    qsort(all, findings->of[kind].count, sizeof *all, by_weight);
    findings->of[kind].count = kept;
    return all[kept - 1].weight;
}

char *cause_describe(const struct cause *cause, const struct sources *sources)
{
    char *text = format_text("%s", text_of(cause->text));
    if (cause->file)
        append_text(&text, " (%s:%d)", sources_name(sources, cause->file), cause->line);
    return text;
}

char *finding_describe(const struct finding *finding, const struct findings *findings,
                       const struct sources *sources)
{
    char *text = format_text("%s", text_of(finding->message));
    for (int i = 0; i < finding->cause_count; i++) {
        char *cause = cause_describe(&findings->causes.items[finding->first_cause + i], sources);
        append_text(&text, "%s %s", i ? ";" : ":", cause);
        free(cause);
    }
    return text;
}

uint64_t finding_key(const char *kind, const char *file, const char *function, const char *subject)
{
    return hash_text(hash_text(hash_text(hash_text(0, kind), file), function), subject);
}

uint64_t finding_own_key(const struct finding *finding, const struct sources *sources)
{
    return finding_key(finding_kinds[finding->kind].name, sources_name(sources, finding->file),
                       text_of(finding->function), text_of(finding->subject));
}

void findings_free(struct findings *findings)
{
    for (int kind = 0; kind < KIND_COUNT; kind++)
        free(findings->of[kind].items);
    free(findings->causes.items);
}
