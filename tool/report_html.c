#include "tool/report_html.h"

#include "profile/files.h"
#include "profile/json_text.h"
#include "tool/branch_reasons.h"
#include "tool/calibration.h"
#include "tool/page_sources.h"
#include "tool/pictures.h"
#include "tool/report_json.h"
#include "tool/scores_print.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FINDINGS_SHOWN = 2000 };

__asm__(".pushsection .rodata\n"
        "page_markup: .incbin \"tool/page/page.html\"\n"
        ".byte 0\n"
        "page_style: .incbin \"tool/page/page.css\"\n"
        ".byte 0\n"
        "page_script: .incbin \"tool/page/parts.js\"\n"
        ".incbin \"tool/page/overview.js\"\n"
        ".incbin \"tool/page/passes.js\"\n"
        ".incbin \"tool/page/damage.js\"\n"
        ".incbin \"tool/page/source.js\"\n"
        ".incbin \"tool/page/heuristics.js\"\n"
        ".incbin \"tool/page/main.js\"\n"
        ".byte 0\n"
        ".popsection");
extern const char page_markup[] __attribute__((visibility("hidden")));
extern const char page_style[] __attribute__((visibility("hidden")));
extern const char page_script[] __attribute__((visibility("hidden")));

/* Inside a script element, only "<" can start something that ends it. */
static int put_data(const char *bytes, size_t size, void *out)
{
    for (size_t i = 0; i < size; i++)
        if (bytes[i] == '<')
            fputs("\\u003c", out);
        else
            putc_unlocked(bytes[i], out);
    return 0;
}

static const char *put_until(const char *markup, const char *slot, FILE *out)
{
    const char *end = strstr(markup, slot);
    fwrite(markup, 1, end - markup, out);
    return end + strlen(slot);
}

static char *write_page(const char *wanted, const json_t *data)
{
    char *bytes = NULL, *problem = NULL;
    size_t size = 0;
    struct stat status;
    bool exists = stat(wanted, &status) == 0;
    bool is_folder =
        exists ? S_ISDIR(status.st_mode) : *wanted && wanted[strlen(wanted) - 1] == '/';
    char *path = format_text("%s%s", wanted, is_folder ? "/index.html" : "");
    FILE *out = open_memstream(&bytes, &size);
    if (out) {
        const char *rest = put_until(page_markup, "@style@", out);
        fputs(page_style, out);
        rest = put_until(rest, "@data@", out);
        json_dump_callback(data, put_data, out, JSON_COMPACT | JSON_REAL_PRECISION(6));
        rest = put_until(rest, "@script@", out);
        fputs(page_script, out);
        fputs(rest, out);
    }
    if (!out || fclose(out) != 0)
        problem = format_text("there is not enough memory for %s", path);
    if (!problem && is_folder)
        problem = folder_make(wanted);
    if (!problem)
        problem = file_replace(path, bytes, size);
    free(bytes);
    free(path);
    return problem;
}

static json_t *kinds_json(void)
{
    json_t *list = json_array();
    for (int k = 0; k < KIND_COUNT; k++) {
        const struct kind *kind = &finding_kinds[k];
        json_array_append_new(list, json_pack("{s:s,s:s?,s:s,s:s}", "name", kind->name, "level",
                                              kind->level, "title", kind->title, "meaning",
                                              kind->meaning));
    }
    return list;
}

static json_t *meanings_json(void)
{
    json_t *list = json_array();
    for (int i = 0; i < FACT_COUNT; i++) {
        char *meaning = fact_meaning(i);
        json_array_append_new(list, json_string(meaning));
        free(meaning);
    }
    return list;
}

static void add_scores(json_t *data, const struct recordings *ran, struct scored *scored)
{
    scored_add_all(scored, ran, true);
    if (!scored->scores.programs)
        return;
    json_object_set_new(data, "scores", scores_json(scored, NULL, false));
    json_object_set_new(data, "calibration", calibration_json(&ran->branches));
}

/* Adds all that needs the branches, and so the predictor. */
static char *add_predictions(json_t *data, const struct overview *overview,
                             const struct report_paths *paths, const struct page_options *options,
                             bool *damaged)
{
    struct page_sources shown = {0};
    struct report_paths relevant = {0};
    struct recordings of_shown = {0}, ran = {0};
    struct scored scored = {0};
    page_sources_choose(&shown, overview, options->sources);
    report_paths_select(&relevant, paths, page_sources_filter(&shown));
    recordings_load_paths(&of_shown, &relevant, options->folder, true);
    if (overview->totals.has_feedback)
        recordings_load_paths(&ran, paths, NULL, false);
    *damaged |= of_shown.damaged || ran.damaged;
    char *problem =
        predictor_in_force(&scored.predictor, options->choices, options->has_predict,
                           of_shown.branches.all.count ? &of_shown.branches : &ran.branches);
    if (!problem) {
        add_scores(data, &ran, &scored);
        json_object_set_new(
            data, "files",
            page_sources_json(&shown, overview, &relevant, &of_shown, &scored.predictor));
        json_object_set_new(data, "omitted", json_integer(shown.omitted));
    }
    scored_free(&scored);
    recordings_free(&of_shown);
    recordings_free(&ran);
    report_paths_free(&relevant);
    page_sources_free(&shown);
    return problem;
}

char *report_write_html(const struct overview *overview, const struct overview *other,
                        const struct report_paths *paths, const struct page_options *options,
                        bool *damaged)
{
    json_t *data =
        json_pack("{s:o,s:o,s:o,s:o?,s:o,s:o}", "name", json_text(options->folder), "build",
                  report_json(overview, FINDINGS_SHOWN), "otherName",
                  json_text(options->other_folder), "other", other ? report_json(other, 0) : NULL,
                  "kinds", kinds_json(), "meanings", meanings_json());
    char *problem = add_predictions(data, overview, paths, options, damaged);
    if (!problem) {
        json_object_set_new(data, "pictures", pictures_load(overview, paths));
        problem = write_page(options->path, data);
    }
    json_decref(data);
    return problem;
}
