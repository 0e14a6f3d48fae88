#include "tool/sources.h"

#include "predict/texts.h"
#include "profile/byte_order_mark.h"
#include "profile/file_digest.h"
#include "profile/graph.h"
#include "profile/json_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct source_file *sources_at(struct sources *sources, int file)
{
    int *place = index_map_at(&sources->places, (uint64_t)file + 1);
    if (*place == NONE) {
        *place = sources->all.count;
        *ARRAY_ADD(sources->all) = (struct source_file){.file = file, .digest = NONE};
    }
    return &sources->all.items[*place];
}

int sources_place(const struct sources *sources, int file)
{
    return index_map_find(&sources->places, (uint64_t)file + 1);
}

static struct source_file look_up(const struct sources *sources, int file)
{
    int place = sources_place(sources, file);
    return place == NONE ? (struct source_file){0} : sources->all.items[place];
}

bool sources_is_system(const struct sources *sources, int file)
{
    struct source_file source = look_up(sources, file);
    return source.is_system && !source.is_own;
}

bool sources_is_changed(const struct sources *sources, int file)
{
    return look_up(sources, file).is_changed;
}

char *path_on_disk(const char *spelled)
{
    char *path = format_text("%s", spelled), *end = path;
    if (!strstr(spelled, "\\x") || access(spelled, F_OK) == 0)
        return path;
    for (const char *at = spelled; *at; at++) {
        bool is_byte = at[0] == '\\' && at[1] == 'x' && at[2] && strchr("89abcdef", at[2]) &&
                       isxdigit((unsigned char)at[3]);
        *end++ = (char)(is_byte ? strtol((char[]){at[2], at[3], '\0'}, NULL, 16) : *at);
        at += is_byte ? 3 : 0;
    }
    *end = '\0';
    return path;
}

bool source_matches(struct source_file *source, const char *digest)
{
    if (source->digest == NONE) {
        char *path = path_on_disk(text_of(source->file)), *now = file_digest(path);
        source->digest = text_number(now);
        free(now);
        free(path);
    }
    bool matches = strcmp(text_of(source->digest), digest) == 0;
    source->is_changed |= !matches;
    return matches;
}

static const char *below(const char *folder, const char *path)
{
    size_t length = folder ? strlen(folder) : 0;
    return length && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1
                                                                               : NULL;
}

/* The deepest folder that holds the units' sources, and perhaps their own headers. */
static char *common_folder(const struct sources *sources, bool with_headers)
{
    char *common = NULL;
    for (int i = 0; i < sources->all.count; i++) {
        const struct source_file *source = &sources->all.items[i];
        if (!source->is_main && !(with_headers && source->is_own))
            continue;
        common = common ? common : format_text("%s", text_of(source->file));
        while (!below(common, text_of(source->file)) && strchr(common, '/'))
            *strrchr(common, '/') = '\0';
    }
    return common;
}

void sources_choose_root(struct sources *sources)
{
    sources->root = getcwd(NULL, 0);
    for (int i = 0; i < sources->all.count; i++)
        if (sources->all.items[i].is_main &&
            below(sources->root, text_of(sources->all.items[i].file)))
            return;
    free(sources->root);
    sources->root = common_folder(sources, true);
    if (sources->root && !*sources->root) {
        free(sources->root);
        sources->root = common_folder(sources, false);
    }
}

const char *sources_name(const struct sources *sources, int file)
{
    const char *name = below(sources->root, text_of(file));
    return name ? name : text_of(file);
}

json_t *source_lines(int file)
{
    size_t size;
    char *path = path_on_disk(text_of(file)), *bytes = source_read(path, &size);
    json_t *lines = bytes ? json_array() : NULL;
    free(path);
    if (!bytes)
        return NULL;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(bytes[i] ? bytes[i] : ' ');
    /* GCC ends a line at LF, CR LF or a lone CR. */
    for (char *line = bytes + byte_order_mark_length(bytes); *line;) {
        size_t length = strcspn(line, "\r\n");
        char *next = line + length + (strncmp(line + length, "\r\n", 2) == 0 ? 2 : !!line[length]);
        line[length] = '\0';
        json_array_append_new(lines, json_text(line));
        line = next;
    }
    free(bytes);
    return lines;
}

void sources_free(struct sources *sources)
{
    free(sources->all.items);
    index_map_free(&sources->places);
    free(sources->root);
}
