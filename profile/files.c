#include "profile/files.h"

#include "profile/memory.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *failure(const char *action, const char *path)
{
    return format_text("cannot %s %s: %s", action, path, strerror(errno));
}

char *file_replace(const char *path, const void *bytes, size_t size)
{
    char *temporary = format_text("%s.%ld.tmp", path, (long)getpid()), *problem = NULL;
    /* A signal waits until the temporary file is gone. */
    sigset_t all, blocked;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &blocked);
    FILE *file = fopen(temporary, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (!file || fclose(file) != 0 || !written || rename(temporary, path) != 0) {
        problem = failure("write", path);
        unlink(temporary);
    }
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    free(temporary);
    return problem;
}

char *file_read(const char *path, size_t limit, char **bytes, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return failure("read", path);
    struct stat status;
    /* Grown as needed, because a pipe has no size. */
    size_t room =
        fstat(fileno(file), &status) == 0 && status.st_size > 0 ? (size_t)status.st_size : 4096;
    *bytes = NULL;
    for (*size = 0; room <= limit && !feof(file) && !ferror(file);
         room = *size > limit / 2 && *size <= limit ? limit : 2 * *size) {
        *bytes = reallocate(*bytes, room + 2, 1);
        *size += fread(*bytes + *size, 1, room + 1 - *size, file);
    }
    char *problem = ferror(file) ? failure("read", path)
                    : !feof(file)
                        ? format_text("%s is over the limit of %zu MiB", path, limit >> 20)
                        : NULL;
    fclose(file);
    if (problem) {
        free(*bytes);
        *bytes = NULL;
    } else if (*bytes) {
        (*bytes)[*size] = '\0';
    }
    return problem;
}

char *folder_make(const char *path)
{
    char *prefix = format_text("%s/", path), *problem = NULL;
    for (char *slash = prefix; !problem && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            problem = failure("make the folder", prefix);
        *slash = '/';
    }
    free(prefix);
    return problem;
}
