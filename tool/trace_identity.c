#include "tool/trace_identity.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool file_has_code(const char *path, const struct code *code)
{
    struct program file;
    char *complaint = program_open(&file, path);
    bool same = !complaint && file.text.address == code->address && file.text.size == code->size &&
                !memcmp(file.text.bytes, code->bytes, code->size);
    free(complaint);
    program_close(&file);
    return same;
}

/* VEX reports REP, LOCK and a few other instructions as jumps to themselves or the next one. */
static bool may_be_emulation_artefact(const struct trace_event *event)
{
    return event->target - event->address <= X86_LONGEST_INSTRUCTION;
}

static bool code_explains(const struct code *code, const struct trace_event *event)
{
    if (!code_contains(code, event->address))
        return false;
    if (event->kind != TRACE_BRANCHED)
        return true;
    struct x86_jump jump;
    return x86_decode_jump(code, event->address, &jump) ? jump.target == event->target
                                                        : may_be_emulation_artefact(event);
}

static char *check_code(const struct traced_object *object, const struct code *code)
{
    for (int i = 0; i < object->events.count; i++) {
        const struct trace_event *event = &object->events.items[i];
        if (!code_explains(code, event))
            return format_text(
                "the trace is of another build: it has %s at 0x%" PRIx64 " that the program lacks",
                event->kind == TRACE_BRANCHED ? "a jump" : "an instruction", event->address);
    }
    return NULL;
}

/* Only age betrays a rebuild that changed a constant and moved nothing. */
static char *check_age(const char *path, struct timespec changed, struct timespec written)
{
    if (changed.tv_sec != written.tv_sec ? changed.tv_sec < written.tv_sec
                                         : changed.tv_nsec <= written.tv_nsec)
        return NULL;
    return format_text("the trace may be of another build: %s changed after it was written; "
                       "record it again, or touch the trace if the code is the same",
                       path);
}

static char *describe_other_objects(const struct trace *trace)
{
    char *text =
        format_text("the trace is of another binary; none of the files it ran has this code:");
    for (int i = 0, listed = 0; i < trace->objects.count; i++)
        if (strcmp(trace->objects.items[i].path, "???") != 0)
            append_text(&text, "%s %s", listed++ ? "," : "", trace->objects.items[i].path);
    return text;
}

char *trace_identify(const struct trace *trace, struct timespec written,
                     const struct program *program, const struct traced_object **found)
{
    /* A file that has gone, as when the trace comes from another machine, is known by name. */
    const struct traced_object *moved = NULL;
    for (int i = 0; i < trace->objects.count; i++) {
        const struct traced_object *object = &trace->objects.items[i];
        struct stat file;
        if (stat(object->path, &file)) {
            if (!strcmp(basename(object->path), basename(program->path)))
                moved = object;
        } else if (S_ISREG(file.st_mode) && file_has_code(object->path, &program->text)) {
            *found = object;
            char *reason = check_code(object, &program->text);
            return reason ? reason : check_age(object->path, file.st_mtim, written);
        }
    }
    *found = moved;
    return moved ? check_code(moved, &program->text) : describe_other_objects(trace);
}
