/* From a report's record to a finding, in words for people. */
#include "predict/record.h"
#include "predict/texts.h"
#include "tool/findings.h"
#include "tool/scores.h"

#include <libiberty/demangle.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MISSED_LINES_SHOWN = 8 };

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
