#include "tool/baseline.h"

#include "profile/byte_order_mark.h"
#include "profile/files.h"
#include "profile/graph.h"
#include "tool/report_json.h"

#include <stdlib.h>
#include <string.h>

#define MAX_BASELINE_SIZE ((size_t)1 << 30)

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

static char *check_finding(const json_t *record)
{
    static const char *const numbers[] = {"line", "column", NULL};
    static const char *const texts[] = {"kind", "file", "function", "subject", NULL};
    if (!json_object_get(record, "kind"))
        return format_text("'kind' is missing");
    char *cause = members_check(record, numbers, true);
    return cause ? cause : members_check(record, texts, false);
}

static char *check_findings(const char *path, const json_t *findings)
{
    char *problem = NULL;
    for (size_t i = 0; i < json_array_size(findings) && !problem; i++) {
        char *cause = check_finding(json_array_get(findings, i));
        if (cause)
            problem = format_text("%s: finding %zu: %s", path, i + 1, cause);
        free(cause);
    }
    return problem;
}

static char *read_baseline(const char *path, json_t **baseline)
{
    char *bytes;
    size_t size;
    json_error_t error;
    char *problem = file_read(path, MAX_BASELINE_SIZE, &bytes, &size);
    if (problem)
        return problem;
    size_t mark = byte_order_mark_length(bytes);
    *baseline = json_loadb(bytes + mark, size - mark, 0, &error);
    free(bytes);
    if (!*baseline)
        return format_text("%s:%d: %s", path, error.line, error.text);
    if (strcmp(member_text(*baseline, "format"), OVERVIEW_FORMAT) != 0 ||
        member_number(*baseline, "version") < 1 ||
        !json_is_array(json_object_get(*baseline, "findings")))
        return format_text("%s is not a baseline; make one with 'odds report DIR --json'", path);
    if (member_number(*baseline, "version") > OVERVIEW_VERSION)
        return format_text("a newer odds wrote %s; upgrade to read it", path);
    return check_findings(path, json_object_get(*baseline, "findings"));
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
