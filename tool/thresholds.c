#include "tool/thresholds.h"

#include "profile/graph.h"
#include "tool/report_text.h"
#include "tool/terminal.h"

enum { OFFENDERS_SHOWN = 10 };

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
