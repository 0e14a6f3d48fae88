#include "passes/report_sources.h"

#include "passes/host_lines.h"
#include "profile/file_digest.h"
#include "profile/index_map.h"
#include "profile/json_text.h"

#include <stdlib.h>
#include <string.h>

/* By the hash of the name as it is spelled in JSON. */
static struct index_map mentioned;
static struct index_map place_of_file;
static ARRAY(struct input {
    const char *name;
    bool is_system;
}) inputs;

static uint64_t key_of(const char *name)
{
    return hash_text(0, name) | 1;
}

void report_sources_note(const json_t *record)
{
    const char *file = json_string_value(json_object_get(record, "file"));
    if (file)
        *index_map_at(&mentioned, key_of(file)) = 0;
}

/* In preprocessed text, the expansion of a system macro marks a stretch of the user's file. */
static void add_input(const char *name, bool is_system)
{
    int *place = index_map_at(&place_of_file, key_of(name));
    if (*place == NONE) {
        *place = inputs.count;
        *ARRAY_ADD(inputs) = (struct input){name, true};
    }
    inputs.items[*place].is_system &= is_system;
}

json_t *report_sources(const struct unit *unit)
{
    json_t *digests = json_object(), *system = json_array();
    /* A link does not read the sources, so they may have changed already. */
    bool compiles = unit->stage < STAGE_LINK;
    host->lines->list_files(add_input);
    for (const struct input *input = inputs.items; input < inputs.items + inputs.count; input++) {
        json_t *name = json_text(input->name);
        bool matters = index_map_find(&mentioned, key_of(json_string_value(name))) != NONE ||
                       strcmp(input->name, unit->source) == 0;
        char *digest = matters && compiles && !input->is_system ? file_digest(input->name) : NULL;
        if (matters && !input->is_system)
            json_object_set_new(digests, json_string_value(name),
                                digest ? json_string(digest) : json_null());
        if (matters && input->is_system)
            json_array_append(system, name);
        free(digest);
        json_decref(name);
    }
    return json_pack("{s:o,s:o}", "sources", digests, "system", system);
}
