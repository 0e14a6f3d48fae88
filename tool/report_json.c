#include "tool/report_json.h"

#include "predict/texts.h"
#include "profile/json_text.h"
#include "tool/json_output.h"

#include <stdlib.h>

static void set_text(json_t *object, const char *name, const char *text)
{
    if (*text)
        json_object_set_new_nocheck(object, name, json_text(text));
}

static json_t *placed(json_t *object, const struct sources *sources, int file, int line)
{
    set_text(object, "file", sources_name(sources, file));
    if (file && line > 0)
        json_object_set_new_nocheck(object, "line", json_integer(line));
    return object;
}

static json_t *finding_json(const struct overview *overview, const struct finding *finding)
{
    const struct sources *sources = &overview->sources;
    json_t *object = placed(json_pack("{s:s}", "kind", finding_kinds[finding->kind].name), sources,
                            finding->file, finding->line);
    if (finding->column > 0)
        json_object_set_new_nocheck(object, "column", json_integer(finding->column));
    set_text(object, "function", text_of(finding->function));
    set_text(object, "subject", text_of(finding->subject));
    if (kind_has_weight(finding->kind))
        json_object_set_new_nocheck(object, "weight", json_whole(finding->weight));
    set_text(object, "message", text_of(finding->message));
    json_t *causes = finding->cause_count ? json_array() : NULL;
    for (int i = 0; i < finding->cause_count; i++) {
        const struct cause *cause = &overview->findings.causes.items[finding->first_cause + i];
        json_array_append_new(causes,
                              placed(json_pack("{s:o}", "text", json_text(text_of(cause->text))),
                                     sources, cause->file, cause->line));
    }
    if (causes)
        json_object_set_new_nocheck(object, "causes", causes);
    if (sources_is_changed(sources, finding->file))
        json_object_set_new_nocheck(object, "changed", json_true());
    if (overview->has_baseline && kind_is_problem(finding->kind))
        json_object_set_new_nocheck(object, "new", json_boolean(!finding->in_baseline));
    return object;
}

static json_t *passes_json(const struct overview *overview)
{
    json_t *list = json_array();
    for (int i = 0; i < overview->passes.all.count; i++) {
        const struct pass_sum *pass = &overview->passes.all.items[i];
        json_t *object = json_pack(
            "{s:o,s:i,s:o,s:o,s:o,s:O}", "pass", json_text(text_of(pass->name)), "order",
            pass->order, "mismatches", json_whole(pass->found), "repaired",
            json_whole(pass->repaired), "weight", json_whole(pass->weight), "found", pass->faults);
        if (overview->passes.has_costs)
            json_object_update_new(object, json_pack("{s:o,s:o}", "size", json_whole(pass->size),
                                                     "time", json_whole(pass->time)));
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *portable_json(const struct overview *overview)
{
    static const char *const states[] = {MATCH_STATES};
    const struct totals *totals = &overview->totals;
    if (!overview_has_profile(overview))
        return json_null();
    json_t *object = json_pack("{s:o,s:o}", "branches", json_whole(totals->branches), "matched",
                               json_whole(totals->matched));
    for (int state = 0; state < MATCH_COUNT; state++)
        json_object_set_new(object, states[state], json_integer(totals->matches[state]));
    return object;
}

static json_t *texts_json(const int *texts, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_text(text_of(texts[i])));
    return list;
}

json_t *report_json(const struct overview *overview, int most)
{
    const struct totals *totals = &overview->totals;
    json_t *counts = json_object(), *findings = json_array();
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        int count = overview->findings.of[kind].count;
        json_object_set_new(counts, finding_kinds[kind].name, json_integer(count));
        for (int i = 0; i < count && i < most; i++)
            json_array_append_new(findings,
                                  finding_json(overview, &overview->findings.of[kind].items[i]));
    }
    return json_pack("{s:s,s:i,s:o,s:i,s:i,s:i,s:o,s:b,s:b,s:o,s:i,s:o,s:o,s:o,s:o}", "format",
                     OVERVIEW_FORMAT, "version", OVERVIEW_VERSION, "root",
                     json_text(overview->sources.root), "units", totals->units, "links",
                     totals->links, "functions", totals->functions, "gcc",
                     texts_json(overview->compilers.items, overview->compilers.count), "feedback",
                     totals->has_feedback, "observed", totals->observed > 0, "damaged",
                     texts_json(overview->damaged.items, overview->damaged.count), "hidden",
                     totals->hidden, "portable", portable_json(overview), "counts", counts,
                     "passes", passes_json(overview), "findings", findings);
}
