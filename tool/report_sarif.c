/* SARIF 2.1.0. Section numbers are those of the OASIS standard. */
#include "predict/texts.h"
#include "profile/json_text.h"
#include "profile/version.h"
#include "tool/json_output.h"
#include "tool/report_json.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define ROOT_ID "SRCROOT"

static json_t *uri_of(const char *spelled, const char *suffix)
{
    char *path = path_on_disk(spelled), *encoded = allocate_zeroed(strlen(path) + 1, 3),
         *end = encoded;
    for (const unsigned char *byte = (const unsigned char *)path; *byte; byte++)
        end += snprintf(end, 4, isalnum(*byte) || strchr("/-._~", *byte) ? "%c" : "%%%02X", *byte);
    json_t *uri = json_sprintf("%s%s%s", *path == '/' ? "file://" : "", encoded, suffix);
    free(encoded);
    free(path);
    return uri;
}

/* Braces are doubled, or they would start a placeholder (3.11.5). */
static json_t *message_of(const char *text)
{
    char *escaped = allocate_zeroed(strlen(text) + 1, 2), *end = escaped;
    for (; *text; *end++ = *text++)
        if (*text == '{' || *text == '}')
            *end++ = *text;
    json_t *message = json_pack("{s:o}", "text", json_text(escaped));
    free(escaped);
    return message;
}

/* Without a column: GCC counts bytes, and SARIF characters. */
static json_t *location_of(const struct sources *sources, int file, int line)
{
    const char *name = sources_name(sources, file);
    return json_pack("{s:{s:{s:o,s:s*},s:o*}}", "physicalLocation", "artifactLocation", "uri",
                     uri_of(name, ""), "uriBaseId", *name == '/' ? NULL : ROOT_ID, "region",
                     line > 0 ? json_pack("{s:i}", "startLine", line) : NULL);
}

static void add_locations(json_t *result, const struct overview *overview,
                          const struct finding *finding)
{
    json_t *location = location_of(&overview->sources, finding->file, finding->line),
           *related = json_array();
    if (finding->function)
        json_object_set_new(location, "logicalLocations",
                            json_pack("[{s:o,s:s}]", "fullyQualifiedName",
                                      json_text(text_of(finding->function)), "kind", "function"));
    json_object_set_new(result, "locations", json_pack("[o]", location));
    for (int i = 0; i < finding->cause_count; i++) {
        const struct cause *cause = &overview->findings.causes.items[finding->first_cause + i];
        if (!cause->file)
            continue;
        location = location_of(&overview->sources, cause->file, cause->line);
        json_object_update_new(
            location, json_pack("{s:i,s:o}", "id", i, "message", message_of(text_of(cause->text))));
        json_array_append_new(related, location);
    }
    if (json_array_size(related))
        json_object_set(result, "relatedLocations", related);
    json_decref(related);
}

static json_t *result_of(const struct overview *overview, const struct finding *finding,
                         struct index_map *namesakes)
{
    const struct kind *kind = &finding_kinds[finding->kind];
    char *text = finding_describe(finding, &overview->findings, &overview->sources);
    uint64_t key = finding_own_key(finding, &overview->sources);
    json_t *result = json_pack(
        "{s:s,s:i,s:s,s:o,s:{s:o},s:s*}", "ruleId", kind->name, "ruleIndex", finding->kind, "level",
        kind->level, "message", message_of(text), "partialFingerprints", "oddsFinding/v1",
        json_sprintf("%016llx:%d", (unsigned long long)key, ++*index_map_at(namesakes, key | 1)),
        "baselineState",
        !overview->has_baseline ? NULL
        : finding->in_baseline  ? "unchanged"
                                : "new");
    if (finding->file)
        add_locations(result, overview, finding);
    if (kind_has_weight(finding->kind))
        json_object_set_new(result, "properties",
                            json_pack("{s:o}", "weight", json_whole(finding->weight)));
    free(text);
    return result;
}

json_t *report_sarif(const struct overview *overview)
{
    json_t *rules = json_array(), *results = json_array(), *notices = json_array();
    struct index_map namesakes = {0};
    const char *root = overview->sources.root;
    for (int k = 0; k < KIND_COUNT && kind_is_problem(k); k++) {
        const struct kind *kind = &finding_kinds[k];
        json_array_append_new(rules, json_pack("{s:s,s:o,s:o,s:{s:s}}", "id", kind->name,
                                               "shortDescription", message_of(kind->title),
                                               "fullDescription", message_of(kind->meaning),
                                               "defaultConfiguration", "level", kind->level));
        for (int i = 0; i < overview->findings.of[k].count; i++)
            json_array_append_new(
                results, result_of(overview, &overview->findings.of[k].items[i], &namesakes));
    }
    for (int i = 0; i < overview->damaged.count; i++)
        json_array_append_new(notices, json_pack("{s:s,s:o}", "level", "error", "message",
                                                 message_of(text_of(overview->damaged.items[i]))));
    index_map_free(&namesakes);
    return json_pack(
        "{s:s,s:s,s:[{s:{s:{s:s,s:s,s:o}},s:[{s:b,s:o}],s:o*,s:o}]}", "$schema",
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
        "sarif-schema-2.1.0.json",
        "version", "2.1.0", "runs", "tool", "driver", "name", "odds", "version", ODDS_VERSION,
        "rules", rules, "invocations", "executionSuccessful", !overview->damaged.count,
        "toolExecutionNotifications", notices, "originalUriBaseIds",
        root && *root == '/' ? json_pack("{s:{s:o}}", ROOT_ID, "uri", uri_of(root, "/")) : NULL,
        "results", results);
}
