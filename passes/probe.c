#include "passes/probe.h"

#include "passes/options.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_probe(const char *folder, const char *name)
{
    static const char *const scratch_folders[] = {
        "*/CMakeFiles/CMakeScratch/*",    "*/CMakeFiles/CMakeTmp/*", "*/CMakeFiles/*/CompilerId*/*",
        "*/CMakeFiles/_CMakeLTOTest-*/*", "*/meson-private/*",
    };
    if (!name)
        return false;
    const char *file = basename(name);
    bool matches = fnmatch("conftest.*", file, 0) == 0 || strcmp(file, "conftest") == 0;
    /* Autoconf's first link names no output, and a link does not know its sources. */
    matches |= fnmatch("a.*", file, 0) == 0 && access("confdefs.h", F_OK) == 0;
    char *path = format_text("%s/%s", *name == '/' || !folder ? "" : folder, name);
    for (size_t i = 0; i < sizeof scratch_folders / sizeof *scratch_folders; i++)
        matches |= fnmatch(scratch_folders[i], path, 0) == 0;
    free(path);
    return matches;
}

void probe_silence(const char *source, const char *output)
{
    if (!options_reports() && !options.warn && !options.expectify)
        return;
    char *folder = getcwd(NULL, 0);
    if (is_probe(folder, source) || is_probe(folder, output)) {
        options.verify = VERIFY_OFF;
        options.warn = options.costs = 0;
        options.report = options.expectify = NULL;
    }
    free(folder);
}
