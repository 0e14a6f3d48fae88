/* Maps a profile into memory, and checks its head and its tail. */
#include "profile/byte_order_mark.h"
#include "profile/portable_cursor.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static void read_head(struct cursor *cursor)
{
    struct program_summary *summary = &cursor->profile->summary;
    if (!cursor_inner_line(cursor) || strcasecmp(cursor_word(cursor, ""), PORTABLE_FORMAT) != 0)
        cursor_fail(cursor,
                    "this is not a portable profile, which starts with '" PORTABLE_FORMAT " %d'",
                    PORTABLE_VERSION);
    if (cursor->problem)
        return;
    int64_t version =
        cursor_as_integer(cursor, cursor_word(cursor, "the version"), 10, "a version");
    if (version < 1 || version > PORTABLE_VERSION)
        cursor_fail(cursor, "the profile has version %lld, but this release reads up to version %d",
                    (long long)version, PORTABLE_VERSION);
    cursor_end(cursor);
    while (cursor_inner_line(cursor)) {
        const char *word = cursor_word(cursor, "");
        if (strcasecmp(word, "end") == 0 && cursor->next == cursor->profile->end)
            break;
        if (strcasecmp(word, "runs") == 0) {
            summary->runs = cursor_count(cursor);
        } else if (strcasecmp(word, "largest") == 0) {
            summary->largest = cursor_count(cursor);
        } else if (strcasecmp(word, "source") == 0) {
            word = cursor_word(cursor, "'counters' or 'samples'");
            summary->sampled = strcasecmp(word, "samples") == 0;
            if (!summary->sampled && strcasecmp(word, "counters") != 0)
                cursor_fail(cursor, "'%.60s' is not 'counters' or 'samples'", word);
        } else {
            cursor_fail(cursor, "'%.60s' does not start any line of the head", word);
        }
        cursor_end(cursor);
    }
}

/* The start of the last line that says something. */
static size_t last_line(const struct portable *profile)
{
    size_t at = profile->size;
    do {
        const char *before = at > 1 ? memrchr(profile->bytes, '\n', at - 1) : NULL;
        at = before ? (size_t)(before - profile->bytes) + 1 : 0;
    } while (at && portable_says_nothing(profile, at));
    return at;
}

/* Whether more text follows a carriage return in what seems to be the first line. */
static bool ends_lines_with_returns(const struct portable *profile)
{
    const char *first = memchr(profile->bytes, '\r', portable_line_after(profile, 0));
    return first && !portable_says_nothing(profile, first - profile->bytes);
}

static char *check_ends(struct portable *profile)
{
    struct cursor cursor = {.profile = profile};
    size_t last = last_line(profile);
    profile->end = portable_line_after(profile, last);
    /* The rest of a mapped page is zeroes, so even a shorter file can be compared. */
    cursor.next = byte_order_mark_length(profile->bytes);
    if (ends_lines_with_returns(profile))
        cursor_fail(&cursor, "lines end in a carriage return alone; save the file with LF or CRLF");
    read_head(&cursor);
    size_t head_end = cursor.at;
    profile->start = cursor.next < last ? cursor.next : last;
    profile->end = last;
    cursor_line(&cursor, last);
    if (!cursor.problem && strcasecmp(cursor.rest + strspn(cursor.rest, " \t\r"), "end") != 0)
        cursor_fail(&cursor, "the profile is cut short: its last line is not 'end'");
    cursor.at = head_end;
    if (profile->summary.runs < 1 || profile->summary.largest < 1)
        cursor_fail(&cursor, "the head needs 'runs' and 'largest', each at least 1");
    return cursor.problem;
}

char *portable_open(struct portable *profile, const char *path)
{
    struct stat status = {0};
    portable_wrap(profile, path, "");
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const char *cause = file < 0 || fstat(file, &status) ? strerror(errno)
                        : !S_ISREG(status.st_mode)       ? "it is not a plain file"
                                                         : NULL;
    if (!cause && status.st_size) {
        void *bytes = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
        if (bytes == MAP_FAILED) {
            cause = strerror(errno);
        } else {
            profile->bytes = bytes;
            profile->size = status.st_size;
        }
    }
    if (file >= 0)
        close(file);
    return cause ? format_text("cannot read %s: %s", path, cause) : check_ends(profile);
}

void portable_close(struct portable *profile)
{
    if (profile->size)
        munmap((void *)profile->bytes, profile->size);
    profile->size = 0;
}

void portable_wrap(struct portable *profile, const char *name, const char *records)
{
    profile->path = name;
    profile->bytes = records;
    profile->size = profile->end = strlen(records);
    profile->start = portable_next_record(profile, 0, profile->end);
    profile->summary = (struct program_summary){0};
}
