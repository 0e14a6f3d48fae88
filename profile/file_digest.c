#include "profile/file_digest.h"

#include "profile/files.h"
#include "profile/index_map.h"
#include "profile/memory.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_SOURCE_SIZE ((size_t)256 << 20)

char *source_read(const char *path, size_t *size)
{
    struct stat status;
    char *bytes = NULL;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        free(file_read(path, MAX_SOURCE_SIZE, &bytes, size));
    return bytes;
}

char *file_digest(const char *path)
{
    size_t size, at = 0;
    char *bytes = source_read(path, &size);
    if (!bytes)
        return NULL;
    uint64_t hash = size, word, rest = 0;
    for (; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        hash = hash_word(hash, le64toh(word));
    }
    memcpy(&rest, bytes + at, size - at);
    free(bytes);
    return format_text("%016" PRIx64, hash_word(hash, le64toh(rest)));
}
