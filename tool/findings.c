#include "tool/findings.h"

#include "predict/record.h"
#include "predict/texts.h"
#include "tool/order.h"
#include "tool/scores.h"

#include <libiberty/demangle.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MISSED_LINES_SHOWN = 8 };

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

static int own_text(char *text)
{
    int number = text_number(text);
    free(text);
    return number;
}

static char *demangle(const char *symbol)
{
    static const char initialisers[] = "_GLOBAL__sub_I_", of_module[] = "_MOD_";
    const char *procedure = strncmp(symbol, "__", 2) == 0 ? strstr(symbol + 2, of_module) : NULL;
    if (strncmp(symbol, initialisers, strlen(initialisers)) == 0)
        return format_text("(static initialisers)");
    if (procedure)
        return format_text("%.*s::%s", (int)(procedure - symbol - 2), symbol + 2,
                           procedure + strlen(of_module));
    char *demangled = cplus_demangle_v3(symbol, DMGL_NO_OPTS);
    return demangled ? demangled : format_text("%s", symbol);
}

int symbol_name(const char *symbol)
{
    static struct index_map names;
    int *name = index_map_at(&names, (uint64_t)text_number(symbol) + 1);
    if (*name == NONE) {
        char *original = format_text("%.*s", (int)strcspn(symbol, "."), symbol);
        *name = own_text(demangle(original));
        free(original);
    }
    return *name;
}

static int file_of(const json_t *head, const json_t *record)
{
    const char *file = member_text(record, "file");
    return *file ? report_absolute_path(head, file) : 0;
}

struct finding finding_at(enum finding_kind kind, const json_t *head, const json_t *record)
{
    return (struct finding){.kind = kind,
                            .file = file_of(head, record),
                            .line = member_int(record, "line"),
                            .column = member_int(record, "column"),
                            .function = symbol_name(member_text(record, "in")),
                            .weight = fmax(member_number(record, "weight"), 0)};
}

static char *word_hint(struct finding *finding, const json_t *record)
{
    const char *fate = member_text(record, "hint"), *pass = member_text(record, "by");
    double hinted = 100 * member_number(record, "hinted"), rate = member_number(record, "rate");
    if (finding->kind == KIND_WRONG_HINT) {
        finding->weight = fmax(round(rate * member_number(record, "executions")), 0);
        return format_text("an outcome hinted at %.3g%% came up %.3g%% of the time", hinted,
                           100 * rate);
    }
    finding->subject = text_number(pass);
    const char *which = json_is_true(json_object_get(record, "planted")) ? "planted hint" : "hint";
    if (strcmp(fate, "dropped") == 0)
        return format_text("%s dropped a %s of %.3g%%: it became a conditional move or the like",
                           pass, which, hinted);
    return format_text("%s %s a %s from %.3g%% to %.3g%%", pass, fate, which, hinted, 100 * rate);
}

static char *word_damage(struct finding *finding, const json_t *record)
{
    const char *pass = member_text(record, "damage");
    int left = member_int(record, "left"), more = (left ? left : member_int(record, "found"));
    char *message = format_text("%s broke %s", pass, member_text(record, "text"));
    if (more > 1)
        append_text(&message, " (and %d more)", more - 1);
    finding->subject = text_number(pass);
    return message;
}

static char *word_cold_loop(struct finding *finding, struct findings *findings, const json_t *head,
                            const json_t *record)
{
    const json_t *causes = json_object_get(record, "causes");
    finding->first_cause = findings->causes.count;
    finding->cause_count = (int)json_array_size(causes);
    for (int i = 0; i < finding->cause_count; i++) {
        const json_t *cause = json_array_get(causes, i);
        *ARRAY_ADD(findings->causes) =
            (struct cause){text_number(member_text(cause, "text")), file_of(head, cause),
                           member_int(cause, "line")};
    }
    return format_text("loop compiled for size (%s)", member_text(record, "cold_loop"));
}

static char *word_match(const json_t *record)
{
    const char *state = member_text(record, "portable");
    const json_t *missed = json_object_get(record, "missed");
    if (strcmp(state, "absent") == 0)
        return format_text("the profile has no such function");
    if (strcmp(state, "unrun") == 0)
        return format_text("it never ran in training");
    char *message = format_text("%d of %d branches match", member_int(record, "matched"),
                                member_int(record, "branches"));
    size_t count = json_array_size(missed);
    for (size_t i = 0; i < count && i < MISSED_LINES_SHOWN; i++)
        append_text(&message, "%s %.0f",
                    i           ? ","
                    : count > 1 ? "; not those of lines"
                                : "; not that of line",
                    json_number_value(json_array_get(missed, i)));
    if (count > MISSED_LINES_SHOWN)
        append_text(&message, " and %zu more", count - MISSED_LINES_SHOWN);
    return message;
}

/* Weighs the executions that the best fixed guess would have got right, and this one does not. */
static char *word_misprediction(struct finding *finding, const json_t *record)
{
    static ARRAY(struct arm) arms;
    const json_t *counts = json_object_get(record, "counts"),
                 *odds = json_object_get(record, "odds");
    double runs = 0;
    int commonest = 0;
    ARRAY_RESIZE(arms, (int)json_array_size(counts));
    for (int i = 0; i < arms.count; i++) {
        arms.items[i].probability = json_number_value(json_array_get(odds, i)) / RECORDED_ONE;
        runs += arms.items[i].count = json_number_value(json_array_get(counts, i));
        commonest = arms.items[i].count > arms.items[commonest].count ? i : commonest;
    }
    if (runs <= 0)
        return NULL;
    const struct arm *arm = &arms.items[commonest];
    finding->weight = arm->count - accuracy_of(arms.items, arms.count, runs).hits;
    if (!(finding->weight > 0))
        return NULL;
    return format_text("an arm predicted at %.3g%% was taken %.3g%% of the time (%s)",
                       100 * arm->probability, 100 * arm->count / runs, member_text(record, "by"));
}

bool finding_word(struct finding *finding, struct findings *findings, const json_t *head,
                  const json_t *record)
{
    char *message = NULL;
    switch (finding->kind) {
    case KIND_WRONG_HINT:
    case KIND_LOST_HINT: message = word_hint(finding, record); break;
    case KIND_DAMAGE: message = word_damage(finding, record); break;
    case KIND_COLD_LOOP: message = word_cold_loop(finding, findings, head, record); break;
    case KIND_UNMATCHED: message = word_match(record); break;
    case KIND_MISPREDICTION: message = word_misprediction(finding, record); break;
    case KIND_OPAQUE_CALL:
        finding->subject = symbol_name(member_text(record, "opaque_call"));
        message =
            format_text("call of %s: %s", text_of(finding->subject), member_text(record, "why"));
        break;
    default: message = format_text("%s", member_text(record, "left_alone")); break;
    }
    finding->message = own_text(message);
    return finding->message;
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
