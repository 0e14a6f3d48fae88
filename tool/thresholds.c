#include "tool/thresholds.h"

#include "profile/files.h"
#include "profile/graph.h"
#include "tool/report_json.h"
#include "tool/report_text.h"
#include "tool/terminal.h"

#include <stdlib.h>
#include <string.h>

#define MAX_BASELINE_SIZE ((size_t)1 << 30)
enum { OFFENDERS_SHOWN = 10 };

/* A function may have several findings of one key. Each old one excuses one of today's: the one at
   its place if there is one, else one in its column, whose line has moved, else any. */
enum closeness { SAME_PLACE, SAME_COLUMN, SAME_KEY, CLOSENESSES };

static uint64_t key_at(uint64_t key, enum closeness closeness, int line, int column)
{
    return hash_word(hash_word(key, closeness <= SAME_PLACE ? line : 0),
                     closeness <= SAME_COLUMN ? column : 0) |
           1;
}

static void excuse(struct overview *overview, const json_t *old, bool *spent,
                   enum closeness closeness)
{
    /* The old findings of each key form a chain. */
    struct index_map first = {0};
    int *next = allocate_zeroed(json_array_size(old), sizeof *next);
    for (int i = 0; i < (int)json_array_size(old); i++) {
        const json_t *record = json_array_get(old, i);
        if (spent[i])
            continue;
        uint64_t key = finding_key(member_text(record, "kind"), member_text(record, "file"),
                                   member_text(record, "function"), member_text(record, "subject"));
        int *head = index_map_at(&first, key_at(key, closeness, member_int(record, "line"),
                                                member_int(record, "column")));
        next[i] = *head;
        *head = i;
    }
    for (int kind = 0; kind < KIND_COUNT && kind_is_problem(kind); kind++)
        for (int i = 0; i < overview->findings.of[kind].count; i++) {
            struct finding *finding = &overview->findings.of[kind].items[i];
            if (finding->in_baseline)
                continue;
            int *head = index_map_at(&first, key_at(finding_own_key(finding, &overview->sources),
                                                    closeness, finding->line, finding->column));
            if (*head != NONE) {
                finding->in_baseline = spent[*head] = true;
                *head = next[*head];
            }
        }
    free(next);
    index_map_free(&first);
}

static char *read_baseline(const char *path, json_t **baseline)
{
    char *bytes;
    size_t size;
    json_error_t error;
    char *problem = file_read(path, MAX_BASELINE_SIZE, &bytes, &size);
    if (problem)
        return problem;
    size_t mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    *baseline = json_loadb(bytes + mark, size - mark, 0, &error);
    free(bytes);
    if (!*baseline)
        return format_text("%s:%d: %s", path, error.line, error.text);
    if (strcmp(member_text(*baseline, "format"), OVERVIEW_FORMAT) != 0 ||
        !json_is_array(json_object_get(*baseline, "findings")))
        return format_text("%s is not a baseline; make one with 'odds report DIR --json'", path);
    if (member_number(*baseline, "version") > OVERVIEW_VERSION)
        return format_text("a newer odds wrote %s; upgrade to read it", path);
    return NULL;
}

char *baseline_apply(struct overview *overview, const char *path)
{
    json_t *baseline = NULL;
    char *problem = read_baseline(path, &baseline);
    const json_t *old = json_object_get(baseline, "findings");
    bool *spent = allocate_zeroed(json_array_size(old), sizeof *spent);
    for (int closeness = 0; !problem && closeness < CLOSENESSES; closeness++)
        excuse(overview, old, spent, closeness);
    overview->has_baseline = !problem;
    free(spent);
    json_decref(baseline);
    return problem;
}

static bool limit_holds(struct limit limit, double least_weight, const struct overview *overview)
{
    const struct finding *offenders[OFFENDERS_SHOWN];
    long count = 0;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (limit.kind == NONE ? !kind_is_problem(kind) : kind != limit.kind)
            continue;
        for (int i = 0; i < overview->findings.of[kind].count; i++) {
            const struct finding *finding = &overview->findings.of[kind].items[i];
            if (finding->in_baseline || (kind_has_weight(kind) && finding->weight < least_weight))
                continue;
            if (count < OFFENDERS_SHOWN)
                offenders[count] = finding;
            count++;
        }
    }
    if (count <= limit.most)
        return true;
    terminal_complain(format_text(
        "too many %s%s%s: %ld, and the limit is %ld", overview->has_baseline ? "new " : "",
        limit.kind == NONE ? "problems" : "findings of the kind ",
        limit.kind == NONE ? "" : finding_kinds[limit.kind].name, count, limit.most));
    for (int i = 0; i < count && i < OFFENDERS_SHOWN; i++)
        terminal_complain(finding_line(overview, offenders[i]));
    return false;
}

bool thresholds_hold(const struct thresholds *thresholds, const struct overview *overview)
{
    bool holds = true;
    for (int i = 0; i < thresholds->limits.count; i++)
        holds &= limit_holds(thresholds->limits.items[i], thresholds->least_weight, overview);
    if (overview->has_baseline && !thresholds->limits.count)
        holds &= limit_holds((struct limit){NONE, 0}, thresholds->least_weight, overview);
    if (thresholds->least_match <= 0 ||
        (overview_has_profile(overview) &&
         100 * overview_matched(overview) >= thresholds->least_match))
        return holds;
    terminal_complain(
        overview_has_profile(overview)
            ? format_text("the portable profile matches %.2f%% of branches, and the limit is %g%%",
                          100 * overview_matched(overview), thresholds->least_match)
            : format_text(
                  "--min-match was given, but no unit was compiled with a portable profile"));
    return false;
}
