#include "tool/page_sources.h"

#include "predict/texts.h"
#include "profile/graph.h"
#include "profile/json_text.h"
#include "tool/branch_reasons.h"
#include "tool/json_output.h"
#include "tool/line_notes.h"
#include "tool/members.h"
#include "tool/order.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The notes make a page about four times as large as its source, and a browser opens 30 MB in a few
   seconds. The file that crosses a limit is still taken. */
enum { MOST_FILES = 400, MOST_BYTES = 6 << 20 };

struct candidate {
    int file;
    bool has_problem;
    double weight;
};

static int by_interest(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    int order = ORDER(b->has_problem, a->has_problem);
    order = order ? order : ORDER(b->weight, a->weight);
    return order ? order : strcmp(text_of(a->file), text_of(b->file));
}

/* By source. */
static struct candidate *weigh_sources(const struct overview *overview)
{
    const struct sources *sources = &overview->sources;
    struct candidate *all = allocate_zeroed(sources->all.count, sizeof *all);
    for (int i = 0; i < sources->all.count; i++)
        all[i].file = sources->all.items[i].file;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        for (int i = 0; i < overview->findings.of[kind].count; i++) {
            const struct finding *finding = &overview->findings.of[kind].items[i];
            int place = sources_place(sources, finding->file);
            if (place == NONE)
                continue;
            all[place].has_problem |= kind >= KIND_WRONG_HINT && kind <= KIND_DAMAGE;
            all[place].weight += finding->weight;
        }
    return all;
}

void page_sources_choose(struct page_sources *shown, const struct overview *overview,
                         const char *glob)
{
    const struct sources *sources = &overview->sources;
    struct candidate *all = weigh_sources(overview);
    double bytes = 0;
    qsort(all, sources->all.count, sizeof *all, by_interest);
    for (int i = 0; i < sources->all.count; i++) {
        int file = all[i].file;
        const char *name = sources_name(sources, file);
        struct stat status;
        if ((sources_is_system(sources, file) && !overview->shows_system) ||
            (glob && fnmatch(glob, name, 0) != 0 && fnmatch(glob, basename(name), 0) != 0))
            continue;
        if (shown->files.count == MOST_FILES || bytes > MOST_BYTES) {
            shown->omitted++;
            continue;
        }
        bytes += stat(text_of(file), &status) == 0 ? (double)status.st_size : 0;
        *index_map_at(&shown->chosen, (uint64_t)file + 1) = shown->files.count;
        *ARRAY_ADD(shown->files) = file;
    }
    free(all);
}

static bool is_shown(void *context, int file)
{
    const struct page_sources *shown = context;
    return index_map_find(&shown->chosen, (uint64_t)file + 1) != NONE;
}

struct file_filter page_sources_filter(struct page_sources *shown)
{
    return (struct file_filter){is_shown, shown};
}

static json_t *arms_json(const struct branch *branch, const struct arm *arms)
{
    json_t *list = json_array();
    for (int i = 0; i < branch->facts.arms; i++) {
        char *label = arm_label(branch, arms, i);
        json_array_append_new(list, json_pack("[s,f,f,o]", label, arms[i].probability,
                                              (double)arms[i].facts.gcc / MILLION,
                                              json_whole(arms[i].count)));
        free(label);
    }
    return list;
}

/* Lists and not objects where there are many, to keep the page small. */
static json_t *branch_json(const struct branch *branch, const struct arm *arms,
                           const struct predictor *predictor, const struct replay *replay)
{
    json_t *firings = json_array(), *weighty = json_array();
    for (int i = 0; i < replay->reasons.firings.count; i++) {
        const struct firing *firing = &replay->reasons.firings.items[i];
        json_array_append_new(
            firings,
            json_pack("[o,f,i,s]", json_text(predictor->rules.items[firing->rule].heuristic.name),
                      firing->probability, firing->arm, firing_outcome(predictor, firing)));
    }
    struct weighty_facts found = weighty_facts(predictor, branch, replay);
    for (int i = 0; i < found.count; i++)
        json_array_append_new(weighty, json_pack("[f,s,i]", round(100 * found.all[i].factor) / 100,
                                                 found.all[i].setting, found.all[i].number));
    return json_pack("{s:o,s:o,s:b,s:o,s:i,s:o}", "arms", arms_json(branch, arms), "by",
                     json_text(text_of(branch->reasons)), "agrees", replay_agrees(replay, arms),
                     "firings", firings, "favoured", found.arm, "facts", weighty);
}

static void add_branches(json_t *notes, struct page_sources *shown,
                         const struct recordings *recordings, const struct predictor *predictor)
{
    const struct branches *branches = &recordings->branches;
    struct replay replay = {0};
    for (int i = 0; i < branches->all.count; i++) {
        const struct origin *origin = &recordings->origins.items[i];
        const struct branch *branch = &branches->all.items[i];
        if (!is_shown(shown, origin->file))
            continue;
        replay_branch(&replay, predictor, branches, branch);
        json_t *item = branch_json(branch, branch_arms(branches, branch), predictor, &replay);
        json_object_set_new(item, "column", json_integer(origin->column));
        json_object_set_new(item, "function", json_text(text_of(origin->function)));
        json_array_append_new(
            member_made(line_notes_at(notes, origin->file, origin->line), "branches", json_array),
            item);
    }
    replay_free(&replay);
}

json_t *page_sources_json(struct page_sources *shown, const struct overview *overview,
                          const struct report_paths *paths, const struct recordings *recordings,
                          const struct predictor *predictor)
{
    json_t *notes = line_notes_load(paths, page_sources_filter(shown)), *list = json_array();
    add_branches(notes, shown, recordings, predictor);
    for (int i = 0; i < shown->files.count; i++) {
        int file = shown->files.items[i];
        json_t *lines = json_object_get(notes, text_of(file));
        json_array_append_new(list,
                              json_pack("{s:o,s:b,s:o?,s:o}", "name",
                                        json_text(sources_name(&overview->sources, file)),
                                        "changed", sources_is_changed(&overview->sources, file),
                                        "text", source_lines(file), "notes",
                                        lines ? json_incref(lines) : json_object()));
    }
    json_decref(notes);
    return list;
}

void page_sources_free(struct page_sources *shown)
{
    free(shown->files.items);
    index_map_free(&shown->chosen);
}
