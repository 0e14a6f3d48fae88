#include "tool/line_notes.h"

#include "predict/texts.h"
#include "profile/json_text.h"
#include "tool/findings.h"
#include "tool/json_output.h"
#include "tool/terminal.h"

#include <stdlib.h>
#include <string.h>

struct loader {
    json_t *notes;
    struct file_filter filter;
};

json_t *line_notes_at(json_t *notes, int file, int line)
{
    char number[16];
    snprintf(number, sizeof number, "%d", line);
    return member_made(member_made(notes, text_of(file), json_object), number, json_object);
}

/* Measured counts of a line's copies add up. Otherwise, and for the size level, the hottest copy
   stands for all. */
static void add_heat(json_t *note, const json_t *entry, bool measured, const json_t *reasons)
{
    double runs = json_number_value(json_array_get(entry, 1)),
           earlier = member_number(note, "runs");
    bool is_first = !json_object_get(note, "runs"),
         was_measured = json_is_true(json_object_get(note, "measured"));
    if (was_measured && !measured)
        return;
    bool leads = is_first || measured != was_measured || runs > member_number(note, "most");
    if (measured && was_measured)
        json_object_set_new(note, "runs", json_whole(earlier + runs));
    else if (leads)
        json_object_set_new(note, "runs", json_whole(runs));
    if (!leads)
        return;
    json_object_set_new(note, "most", json_whole(runs));
    json_object_set_new(note, "measured", json_boolean(measured));
    json_object_del(note, "size");
    json_object_del(note, "why");
    if (json_is_string(json_array_get(entry, 2))) {
        json_object_set(note, "size", json_array_get(entry, 2));
        json_object_set_new(note, "why",
                            json_text(json_string_value(json_array_get(
                                reasons, json_integer_value(json_array_get(entry, 3))))));
    }
}

static void read_heat(json_t *notes, struct finding at, const json_t *record)
{
    const json_t *lines = json_object_get(record, "heat");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *entry = json_array_get(lines, i);
        add_heat(line_notes_at(notes, at.file, (int)json_integer_value(json_array_get(entry, 0))),
                 entry, json_is_true(json_object_get(record, "measured")),
                 json_object_get(record, "reasons"));
    }
}

static void read_effects(json_t *notes, struct finding at, const json_t *record)
{
    json_t *says = json_object_get(record, "says");
    if (json_is_array(says))
        json_object_set(member_made(line_notes_at(notes, at.file, at.line), "calls", json_object),
                        text_of(symbol_name(member_text(record, "effects"))), says);
}

static json_t *worded(struct finding at, enum finding_kind kind, const json_t *record)
{
    at.kind = kind;
    finding_word(&at, NULL, NULL, record);
    return json_pack("{s:o,s:o,s:o,s:o}", "function", json_text(text_of(at.function)), "subject",
                     json_text(text_of(at.subject)), "message", json_text(text_of(at.message)),
                     "weight", json_whole(at.weight));
}

/* Units that share a header repeat each other. */
static void add_once(json_t *list, json_t *item)
{
    bool is_new = true;
    for (size_t i = 0; i < json_array_size(list); i++)
        is_new &= !json_equal(json_array_get(list, i), item);
    if (is_new)
        json_array_append(list, item);
    json_decref(item);
}

static void read_damage(json_t *notes, struct finding at, const json_t *record)
{
    if (member_int(record, "left") == 0)
        add_once(member_made(line_notes_at(notes, at.file, at.line), "repaired", json_array),
                 worded(at, KIND_DAMAGE, record));
}

static void read_match(json_t *notes, struct finding at, const json_t *record)
{
    json_t *match = worded(at, KIND_UNMATCHED, record);
    json_object_set(match, "state", json_object_get(record, "portable"));
    json_object_set(match, "missed", json_object_get(record, "missed"));
    add_once(member_made(line_notes_at(notes, at.file, at.line), "portable", json_array), match);
}

static char *read_line(void *context, const struct report_line *line)
{
    static const struct {
        const char *kind;
        void (*read)(json_t *notes, struct finding at, const json_t *record);
    } kinds[] = {{"heat", read_heat},
                 {"effects", read_effects},
                 {"damage", read_damage},
                 {"portable", read_match}};
    const struct loader *loader = context;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        json_t *record =
            report_line_is(line, kinds[i].kind) ? json_loads(line->text, 0, NULL) : NULL;
        if (!record)
            continue;
        struct finding at = finding_at(KIND_DAMAGE, line->head, record);
        if (loader->filter.wants(loader->filter.context, at.file))
            kinds[i].read(loader->notes, at, record);
        json_decref(record);
    }
    return NULL;
}

json_t *line_notes_load(const struct report_paths *paths, struct file_filter filter)
{
    struct loader loader = {json_object(), filter};
    for (int i = 0; i < paths->all.count; i++) {
        free(report_file_read(paths->all.items[i], read_line, &loader));
        terminal_progress("reading lines", i + 1, paths->all.count);
    }
    const char *file, *line;
    json_t *lines, *note;
    json_object_foreach (loader.notes, file, lines)
        json_object_foreach (lines, line, note)
            json_object_del(note, "most");
    return loader.notes;
}
