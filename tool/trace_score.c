#include "tool/trace_score.h"

#include "tool/trace_identity.h"
#include "tool/trace_print.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *read_trace(const char *path, struct trace *trace, struct timespec *written)
{
    struct stat status;
    FILE *file = stat(path, &status) ? NULL : fopen(path, "r");
    if (!file)
        return format_text("%s: %s", path, strerror(errno));
    *written = status.st_mtim;
    char *complaint = callgrind_read(file, path, trace);
    fclose(file);
    return complaint;
}

static char *join_with_trace(const char *trace_path, const struct program *program,
                             const mapped_jumps *map, struct traced_jumps *jumps)
{
    struct trace trace = {0};
    struct timespec written = {0};
    char *complaint = read_trace(trace_path, &trace, &written);
    if (!complaint) {
        const struct traced_object *object;
        char *reason = trace_identify(&trace, written, program, &object);
        if (!reason)
            reason = trace_join(map, &program->text, object, jumps);
        if (reason)
            complaint =
                format_text("cannot score %s with %s: %s", program->path, trace_path, reason);
        free(reason);
    }
    trace_free(&trace);
    return complaint;
}

static void print_score(const struct program *program, const struct traced_jumps *jumps,
                        int worst_lines, bool json)
{
    struct trace_figures figures = trace_figures(jumps);
    scored_lines worst = trace_worst_lines(jumps, program, worst_lines);
    if (json)
        trace_print_json(&figures, &worst);
    else
        trace_print_text(&figures, &worst);
    free(worst.items);
}

char *score_trace(const char *trace_path, const char *program_path, int worst_lines, bool json)
{
    struct program program;
    mapped_jumps map = {0};
    struct traced_jumps jumps = {0};

    char *complaint = program_open(&program, program_path);
    if (!complaint)
        complaint = program_read_map(&program, &map);
    if (!complaint)
        complaint = join_with_trace(trace_path, &program, &map, &jumps);
    if (!complaint)
        print_score(&program, &jumps, worst_lines, json);

    free(jumps.mapped.items);
    free(map.items);
    program_close(&program);
    return complaint;
}
