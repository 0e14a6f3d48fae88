#include "tool/scores_print.h"

#include "predict/rules.h"
#include "profile/json_text.h"
#include "tool/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { JSON_FORMAT_VERSION = 1, MIN_NAME_WIDTH = 22 };

const char *const branch_shape_names[BRANCH_SHAPES] = {"two-way", "many-way"};

enum group { GROUP_HEURISTICS, GROUP_TOTALS, GROUP_PROGRAMS };

struct row {
    enum group group;
    const char *name;
    /* Null but for a heuristic. */
    const struct rule *rule;
    /* `before` is the same row under the defaults, or null. */
    const struct tally *now, *before;
    double share;
};

typedef ARRAY(struct row) rows;

static rows list_rows(const struct scored *chosen, const struct scored *defaults, int shape,
                      bool by_program)
{
    static const char *const totals[TOTALS] = {"combined", "first match", "DS theory", "learned",
                                               "no prediction"};
    const struct sheet *now = &chosen->scores.sheets[shape],
                       *before = defaults ? &defaults->scores.sheets[shape] : NULL;
    double programs = fmax(now->programs.count, 1);
    rows list = {0};
    for (int i = 0; i < now->rules.count; i++) {
        const struct rule *rule = &chosen->predictor.rules.items[i];
        int was = before ? rules_find(&defaults->predictor, rule->heuristic.name) : NONE;
        *ARRAY_ADD(list) = (struct row){GROUP_HEURISTICS,
                                        rule->heuristic.name,
                                        rule,
                                        &now->rules.items[i],
                                        was == NONE ? NULL : &before->rules.items[was],
                                        now->rules.items[i].runs / programs};
    }
    for (int i = 0; i < TOTALS; i++)
        *ARRAY_ADD(list) = (struct row){GROUP_TOTALS,
                                        totals[i],
                                        NULL,
                                        &now->totals[i],
                                        before ? &before->totals[i] : NULL,
                                        now->totals[i].runs / programs};
    for (int i = 0; by_program && i < now->programs.count; i++)
        *ARRAY_ADD(list) = (struct row){GROUP_PROGRAMS,
                                        now->programs.items[i].name,
                                        NULL,
                                        &now->programs.items[i].tally,
                                        before ? &before->programs.items[i].tally : NULL,
                                        1 / programs};
    return list;
}

static bool has_change(const struct row *row)
{
    return row->before && row->before->branches && row->now->branches;
}

static struct accuracy change_of(const struct row *row)
{
    const struct tally *now = row->now, *before = row->before;
    return (struct accuracy){now->ours.hits / now->runs - before->ours.hits / before->runs,
                             now->ours.error / now->runs - before->ours.error / before->runs};
}

static const char *use_of(const struct rule *rule)
{
    return rule->off ? "off" : rule->heuristic.combination == COMBINE_FIRST ? "first" : "ds";
}

static void print_row(const struct row *row, int width)
{
    const struct tally *tally = row->now;
    terminal_put(row->name, stdout);
    printf("%*s %-5s %8d", width - (int)strlen(row->name), "", row->rule ? use_of(row->rule) : "",
           tally->branches);
    if (tally->branches)
        printf(" %6.1f%% %7.2f%% %7.2f%% %7.2f%% %7.4f %9.4f", 100 * row->share,
               100 * tally->ours.hits / tally->runs, 100 * tally->perfect / tally->runs,
               100 * tally->gcc.hits / tally->runs, tally->ours.error / tally->runs,
               tally->gcc.error / tally->runs);
    struct accuracy change = has_change(row) ? change_of(row) : (struct accuracy){0};
    if (change.hits != 0 || change.error != 0 || (has_change(row) && !row->rule))
        printf(" %+10.2f %+12.4f", 100 * change.hits, change.error);
    putchar('\n');
}

static void print_rows(const rows *list, bool has_defaults, bool hide_unused)
{
    int width = MIN_NAME_WIDTH;
    for (int i = 0; i < list->count; i++)
        width = (int)fmax(width, (double)strlen(list->items[i].name));
    printf("%-*s use   branches   share hit rate  perfect  GCC hit   error GCC error%s\n", width,
           "heuristic", has_defaults ? " hit change error change" : "");
    for (int i = 0; i < list->count; i++) {
        const struct row *row = &list->items[i];
        if (i && row->group != row[-1].group)
            putchar('\n');
        if (row->now->branches || !row->rule || !hide_unused)
            print_row(row, width);
    }
}

void scores_print_text(const struct scored *chosen, const struct scored *defaults, bool by_program)
{
    const struct scores *scores = &chosen->scores;
    for (int shape = 0; shape < BRANCH_SHAPES; shape++) {
        const struct sheet *sheet = &scores->sheets[shape];
        if (!sheet->programs.count)
            continue;
        printf("%s branches: %.1f%% of executions, in %d program%s\n\n", branch_shape_names[shape],
               100 * sheet->share / scores->programs, sheet->programs.count,
               sheet->programs.count == 1 ? "" : "s that weigh the same");
        rows list = list_rows(chosen, defaults, shape, by_program);
        /* Most heuristics cannot apply to a switch. */
        print_rows(&list, defaults, shape == MANY_WAY);
        free(list.items);
        putchar('\n');
    }
    printf("Branches predicted otherwise than when they were compiled: %d\n", scores->changed);
}

static json_t *row_as_json(const struct row *row)
{
    const struct tally *tally = row->now;
    json_t *object = json_pack("{s:o,s:s*,s:i,s:f}", "name", json_text(row->name), "use",
                               row->rule ? use_of(row->rule) : NULL, "branches", tally->branches,
                               "share", row->share);
    if (tally->branches)
        json_object_update_new(object, json_pack("{s:f,s:f,s:f,s:f,s:f}", "hit",
                                                 tally->ours.hits / tally->runs, "perfect",
                                                 tally->perfect / tally->runs, "error",
                                                 tally->ours.error / tally->runs, "gcc_hit",
                                                 tally->gcc.hits / tally->runs, "gcc_error",
                                                 tally->gcc.error / tally->runs));
    if (has_change(row))
        json_object_update_new(object, json_pack("{s:f,s:f}", "hit_change", change_of(row).hits,
                                                 "error_change", change_of(row).error));
    return object;
}

json_t *scores_json(const struct scored *chosen, const struct scored *defaults, bool by_program)
{
    static const char *const shapes[] = {"two_way", "many_way"};
    static const char *const groups[] = {"heuristics", "totals", "by_program"};
    const struct scores *scores = &chosen->scores;
    json_t *whole =
        json_pack("{s:s,s:i,s:i,s:i}", "format", "odds-score", "version", JSON_FORMAT_VERSION,
                  "programs", scores->programs, "changed", scores->changed);
    for (int shape = 0; shape < BRANCH_SHAPES; shape++) {
        const struct sheet *sheet = &scores->sheets[shape];
        json_t *object = json_pack("{s:i,s:f}", "programs", sheet->programs.count, "share",
                                   sheet->share / scores->programs);
        for (int group = 0; group < GROUP_PROGRAMS + by_program; group++)
            json_object_set_new(object, groups[group], json_array());
        rows list = list_rows(chosen, defaults, shape, by_program);
        for (int i = 0; i < list.count; i++)
            json_array_append_new(json_object_get(object, groups[list.items[i].group]),
                                  row_as_json(&list.items[i]));
        free(list.items);
        json_object_set_new(whole, shapes[shape], object);
    }
    return whole;
}
