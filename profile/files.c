#include "profile/files.h"

#include "profile/memory.h"

#include <errno.h>
#include <limits.h>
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

static bool write_whole(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

/* Not realpath, since the last link's target need not exist yet. */
static char *follow_links(const char *path)
{
    char *followed = format_text("%s", path), target[PATH_MAX];
    for (ssize_t length; (length = readlink(followed, target, sizeof target)) > 0;) {
        int folder = target[0] == '/' ? 0 : (int)(basename(followed) - followed);
        char *next = format_text("%.*s%.*s", folder, followed, (int)length, target);
        free(followed);
        followed = next;
    }
    return followed;
}

char *file_replace(const char *path, const void *bytes, size_t size)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    /* This refuses a circle of links too. */
    if (!exists && errno != ENOENT)
        return failure("write", path);
    if (exists && !S_ISREG(status.st_mode))
        return write_whole(path, bytes, size) ? NULL : failure("write", path);

    char *target = follow_links(path), *problem = NULL;
    char *temporary = format_text("%s.%ld.tmp", target, (long)getpid());
    /* A signal waits until the temporary file is gone. */
    sigset_t all, blocked;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &blocked);
    if (!write_whole(temporary, bytes, size) || rename(temporary, target) != 0) {
        problem = failure("write", path);
        unlink(temporary);
    }
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    free(temporary);
    free(target);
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
