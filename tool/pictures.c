#include "tool/pictures.h"

#include "predict/texts.h"
#include "profile/graph.h"
#include "profile/json_text.h"
#include "tool/graphviz.h"
#include "tool/json_output.h"
#include "tool/order.h"
#include "tool/terminal.h"

#include <stdlib.h>
#include <string.h>

/* Each pass gets its turn before any gets another, so the first pictures show all passes. */
enum { PICTURES_KEPT = 120 };

static const char *const stages[] = {"before", "after", "repaired"};
enum { STAGE_COUNT = sizeof stages / sizeof *stages };

struct picture {
    struct finding at;
    bool is_left;
    /* Its place by weight among those of its pass, and in the order of reading. */
    int turn, serial;
    /* The graphs are most of a line, and are parsed only if it is kept. */
    char *line;
    json_t *record;
};

struct gallery {
    const struct overview *overview;
    /* The functions and passes with damage that was not repaired. */
    struct index_map left;
    ARRAY(struct picture) all;
    int serial;
};

static uint64_t key_of(const struct finding *at)
{
    return hash_word(hash_word(0, at->function), at->subject) | 1;
}

static int by_weight(const void *left, const void *right)
{
    const struct picture *a = left, *b = right;
    int order = ORDER(b->is_left, a->is_left);
    order = order ? order : ORDER(b->at.weight, a->at.weight);
    return order ? order : ORDER(a->serial, b->serial);
}

static int by_turn(const void *left, const void *right)
{
    const struct picture *a = left, *b = right;
    return a->turn != b->turn ? ORDER(a->turn, b->turn) : by_weight(a, b);
}

static void thin_out(struct gallery *gallery)
{
    struct picture *all = gallery->all.items;
    struct index_map turns = {0};
    if (!all)
        return;
    qsort(all, gallery->all.count, sizeof *all, by_weight);
    for (int i = 0; i < gallery->all.count; i++)
        all[i].turn = ++*index_map_at(&turns, 2 * (uint64_t)all[i].at.subject + all[i].is_left + 1);
    qsort(all, gallery->all.count, sizeof *all, by_turn);
    while (gallery->all.count > PICTURES_KEPT)
        free(all[--gallery->all.count].line);
    qsort(all, gallery->all.count, sizeof *all, by_weight);
    index_map_free(&turns);
}

static char *read_line(void *context, const struct report_line *line)
{
    struct gallery *gallery = context;
    json_t *record =
        report_line_is(line, "picture") ? report_line_parse_front(line, ",\"before\":") : NULL;
    if (!record)
        return NULL;
    struct finding at = finding_at(KIND_DAMAGE, line->head, record);
    at.subject = text_number(member_text(record, "picture"));
    json_decref(record);
    if (gallery->overview->shows_system || !sources_is_system(&gallery->overview->sources, at.file))
        *ARRAY_ADD(gallery->all) =
            (struct picture){.at = at,
                             .is_left = index_map_find(&gallery->left, key_of(&at)) != NONE,
                             .serial = gallery->serial++,
                             .line = format_text("%s", line->text)};
    if (gallery->all.count > 4 * PICTURES_KEPT)
        thin_out(gallery);
    return NULL;
}

static void parse_all(struct gallery *gallery)
{
    int kept = 0;
    for (int i = 0; i < gallery->all.count; i++) {
        struct picture picture = gallery->all.items[i];
        picture.record = json_loads(picture.line, 0, NULL);
        free(picture.line);
        if (picture.record)
            gallery->all.items[kept++] = picture;
    }
    gallery->all.count = kept;
}

static json_t *draw_all(const struct gallery *gallery)
{
    char *source = NULL;
    size_t size = 0;
    FILE *dot = open_memstream(&source, &size);
    for (int i = 0; dot && i < gallery->all.count; i++)
        for (int stage = 0; stage < STAGE_COUNT; stage++) {
            const json_t *record = gallery->all.items[i].record;
            graphviz_describe(dot, json_object_get(record, stages[stage]),
                              stage ? json_object_get(record, stages[stage - 1]) : NULL,
                              stage == STAGE_COUNT - 1);
        }
    json_t *drawings = json_array();
    if (dot && fclose(dot) == 0 && size)
        terminal_complain(graphviz_draw(source, drawings));
    free(source);
    return drawings;
}

json_t *pictures_load(const struct overview *overview, const struct report_paths *paths)
{
    struct gallery gallery = {.overview = overview};
    for (int i = 0; i < overview->findings.of[KIND_DAMAGE].count; i++)
        *index_map_at(&gallery.left, key_of(&overview->findings.of[KIND_DAMAGE].items[i])) = i;
    for (int i = 0; i < paths->all.count; i++) {
        free(report_file_read(paths->all.items[i], read_line, &gallery));
        terminal_progress("choosing pictures", i + 1, paths->all.count);
    }
    thin_out(&gallery);
    parse_all(&gallery);
    json_t *list = json_array(), *drawings = draw_all(&gallery);
    for (int i = 0; i < gallery.all.count; i++) {
        const struct picture *picture = &gallery.all.items[i];
        json_t *record = picture->record;
        json_t *item = json_pack(
            "{s:o,s:o,s:o,s:i,s:o,s:o,s:b,s:b}", "pass", json_text(text_of(picture->at.subject)),
            "function", json_text(text_of(picture->at.function)), "file",
            json_text(sources_name(&overview->sources, picture->at.file)), "line", picture->at.line,
            "weight", json_whole(picture->at.weight), "text",
            json_text(member_text(record, "text")), "measured",
            json_is_true(json_object_get(record, "measured")), "left", picture->is_left);
        for (int stage = 0; stage < STAGE_COUNT; stage++) {
            json_t *drawing = json_array_get(drawings, (size_t)STAGE_COUNT * i + stage);
            if (drawing &&
                json_array_size(json_object_get(json_object_get(record, stages[stage]), "blocks")))
                json_object_set(item, stages[stage], drawing);
        }
        json_array_append_new(list, item);
        json_decref(record);
    }
    json_decref(drawings);
    free(gallery.all.items);
    index_map_free(&gallery.left);
    return list;
}
