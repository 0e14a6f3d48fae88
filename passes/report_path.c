#include "passes/report_path.h"

#include "passes/options.h"
#include "predict/record.h"
#include "profile/index_map.h"

#include <glob.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The path without its suffix. The hash tells apart equal names from different folders, and one
   source compiled to different objects. */
static char *report_stem(const struct unit *unit, const char *folder)
{
    bool links = unit->stage >= STAGE_LINK;
    char *output = unit->output[0] == '/' ? format_text("%s", unit->output)
                                          : format_text("%s/%s", folder, unit->output);
    /* The parts of a link are named PROGRAM.wpa and PROGRAM.ltransN.ltrans, and a link in one part
       PROGRAM.lto.o-TEMPORARY.lto.o. */
    char *whole = links ? strstr(basename(output), ".lto.o") : NULL;
    if (whole)
        *whole = '\0';
    for (int suffixes = links && !whole ? 1 + (unit->stage == STAGE_PARTITION) : 0; suffixes--;)
        if (strchr(basename(output), '.'))
            *strrchr(output, '.') = '\0';
    uint64_t hash = hash_text(hash_text(0, output), links ? "" : unit->source);
    char *stem = format_text("%s/%.100s-%012" PRIx64, options.report, basename(output), hash >> 16);
    free(output);
    return stem;
}

/* A new link may have fewer partitions than the last one. */
static void remove_old_partitions(const char *stem)
{
    char *pattern = NULL;
    glob_t old;
    for (const char *c = stem; *c; c++)
        append_text(&pattern, strchr("*?[\\", *c) ? "\\%c" : "%c", *c);
    append_text(&pattern, "-ltrans*" REPORT_SUFFIX);
    if (glob(pattern, GLOB_NOSORT, NULL, &old) == 0)
        for (size_t i = 0; i < old.gl_pathc; i++)
            unlink(old.gl_pathv[i]);
    globfree(&old);
    free(pattern);
}

char *report_path_claim(const struct unit *unit, const char *folder)
{
    char *path = report_stem(unit, folder);
    const char *partition = NULL;
    for (const char *at = unit->output;
         unit->stage == STAGE_PARTITION && (at = strstr(at, ".ltrans")); at++)
        partition = at[strlen(".ltrans")] ? at + 1 : partition;
    if (unit->stage == STAGE_LINK)
        remove_old_partitions(path);
    if (partition)
        append_text(&path, "-%.*s", (int)strcspn(partition, "."), partition);
    append_text(&path, REPORT_SUFFIX);
    return path;
}
