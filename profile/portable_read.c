#include "profile/portable.h"

#include "profile/graph.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define BLANKS " \t\r"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* A line that is being taken apart. After a problem, every step does nothing. */
struct scan {
    struct portable *profile;
    /* Where this line starts, and the next. */
    size_t at, next;
    char *rest, *problem;
};

static char *problem_at(const struct portable *profile, size_t at, const char *format,
                        va_list arguments)
{
    long number = 1;
    char cause[400];
    for (size_t i = 0; i < at; i++)
        number += profile->bytes[i] == '\n';
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    for (char *c = cause; *c; c++)
        *c = *c < ' ' || *c > '~' ? '?' : *c;
    return format_text("%s:%ld: %s", profile->path, number, cause);
}

char *portable_problem(const struct portable *profile, size_t at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *problem = problem_at(profile, at, format, arguments);
    va_end(arguments);
    return problem;
}

__attribute__((format(printf, 2, 3))) static void fail(struct scan *scan, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!scan->problem)
        scan->problem = problem_at(scan->profile, scan->at, format, arguments);
    va_end(arguments);
}

static size_t line_after(const struct portable *profile, size_t at)
{
    const char *end = memchr(profile->bytes + at, '\n', profile->size - at);
    return end ? (size_t)(end - profile->bytes) + 1 : profile->size;
}

static size_t skip_blanks(const struct portable *profile, size_t at)
{
    while (at < profile->size && profile->bytes[at] && strchr(BLANKS, profile->bytes[at]))
        at++;
    return at;
}

static bool says_nothing(const struct portable *profile, size_t at)
{
    at = skip_blanks(profile, at);
    return at == profile->size || profile->bytes[at] == '\n' || profile->bytes[at] == '#';
}

/* The kind of record that a line starts, or NONE. */
static int record_at(const struct portable *profile, size_t at)
{
    at = skip_blanks(profile, at);
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        size_t length = strlen(record_words[kind]);
        if (at + length < profile->size && (profile->bytes[at] | ' ') == record_words[kind][0] &&
            strncasecmp(profile->bytes + at, record_words[kind], length) == 0 &&
            isspace((unsigned char)profile->bytes[at + length]))
            return kind;
    }
    return NONE;
}

static size_t next_record(const struct portable *profile, size_t at, size_t end)
{
    while (at < end && record_at(profile, at) == NONE)
        at = line_after(profile, at);
    return at;
}

static bool is_conflict_marker(const char *line)
{
    char mark[] = {line[0], '\0'};
    return line[0] && strchr("<=>|", line[0]) && strspn(line, mark) >= strlen("<<<<<<<");
}

static void take_line(struct scan *scan, size_t at)
{
    struct portable *profile = scan->profile;
    scan->at = at;
    scan->next = line_after(profile, at);
    size_t length = scan->next - at;
    if (length > PORTABLE_LONGEST_LINE)
        fail(scan, "the line is longer than %d bytes", PORTABLE_LONGEST_LINE);
    else if (memchr(profile->bytes + at, '\0', length))
        fail(scan, "this is not text in UTF-8");
    length = scan->problem ? 0 : length;
    while (length && isspace((unsigned char)profile->bytes[at + length - 1]))
        length--;
    memcpy(profile->line, profile->bytes + at, length);
    profile->line[length] = '\0';
    scan->rest = profile->line;
    if (is_conflict_marker(profile->line))
        fail(scan, "a merge conflict is left here; 'odds profile' can merge the two versions");
}

/* Takes the next line that says something, unless it starts a record. */
static bool take_inner_line(struct scan *scan)
{
    const struct portable *profile = scan->profile;
    while (scan->next < profile->end && says_nothing(profile, scan->next))
        scan->next = line_after(profile, scan->next);
    if (scan->problem || scan->next >= profile->end || record_at(profile, scan->next) != NONE)
        return false;
    take_line(scan, scan->next);
    return !scan->problem;
}

static char *take_word(struct scan *scan, const char *what)
{
    char *word = scan->rest + strspn(scan->rest, BLANKS);
    scan->rest = word + strcspn(word, BLANKS);
    if (*scan->rest)
        *scan->rest++ = '\0';
    if (!*word)
        fail(scan, "%s is missing", what);
    return word;
}

static void take_end(struct scan *scan)
{
    if (*scan->rest)
        fail(scan, "'%.60s' is left over", scan->rest);
}

static int64_t as_integer(struct scan *scan, const char *word, int base, const char *what)
{
    char *end;
    errno = 0;
    int64_t value = strtoll(word, &end, base);
    if (errno || end == word || *end)
        fail(scan, "'%.60s' is not %s", word, what);
    return value;
}

static double as_count(struct scan *scan, const char *word)
{
    double count = (double)as_integer(scan, word, 10, "a count");
    if (count < 0 || count > PORTABLE_LARGEST_COUNT)
        fail(scan, "the count %.60s is not between 0 and %.0f", word, PORTABLE_LARGEST_COUNT);
    return scan->problem ? 0 : count;
}

static double take_count(struct scan *scan)
{
    return as_count(scan, take_word(scan, "a count"));
}

static void take_scent(struct scan *scan, struct way *way)
{
    static const char what[] = "a scent of six hex digits";
    const char *word = take_word(scan, what);
    uint64_t scent = as_integer(scan, word, 16, what);
    if (strlen(word) != 2 * SCENT_BITS / 4)
        fail(scan, "'%.60s' is not %s", word, what);
    way->does = scent >> SCENT_BITS & SCENT_MASK;
    way->next = scent & SCENT_MASK;
}

static int find_word(const char *const *words, int count, const char *word)
{
    while (--count != NONE && strcasecmp(words[count], word) != 0)
        ;
    return count;
}

static void read_landmark(struct scan *scan, struct trained *function, enum landmark_kind kind)
{
    struct way ways[2] = {0};
    int way_count = kind == LANDMARK_IF ? 2 : 0;
    for (int w = 0; w < way_count; w++)
        ways[w].count = take_count(scan);
    for (int w = 0; w < way_count; w++)
        take_scent(scan, &ways[w]);
    /* One space between words, however the file was saved. */
    char *text = reallocate(NULL, strlen(scan->rest) + 1, 1);
    char *end = stpcpy(text, take_word(scan, "what the source says"));
    while (*scan->rest)
        end = stpcpy(stpcpy(end, " "), take_word(scan, ""));
    trained_add_landmark(function, kind, text);
    for (int w = 0; w < way_count; w++)
        *trained_add_way(function) = ways[w];
}

static void read_case(struct scan *scan, struct trained *function)
{
    struct way *way = trained_add_way(function);
    const char *label = take_word(scan, "the case's value");
    way->label = strcasecmp(label, "default") == 0 ? LABEL_DEFAULT
                                                   : as_integer(scan, label, 10, "a case's value");
    way->count = take_count(scan);
    take_scent(scan, way);
}

static bool goes_with(enum histogram_kind histogram, enum landmark_kind landmark)
{
    return histogram == HISTOGRAM_TRIPS       ? landmark <= LANDMARK_SWITCH
           : histogram == HISTOGRAM_TARGETS   ? landmark == LANDMARK_CALL
           : histogram <= HISTOGRAM_QUOTIENTS ? landmark == LANDMARK_DIVIDE
                                              : landmark == LANDMARK_STRING;
}

static void read_histogram(struct scan *scan, struct trained *function, enum histogram_kind kind)
{
    struct histogram *histogram = trained_add_histogram(function, kind);
    double binned = 0;
    histogram->total = (int64_t)take_count(scan);
    for (int bins = 1; *scan->rest && !scan->problem; bins++) {
        char *value = take_word(scan, ""), *colon = strrchr(value, ':');
        if (!colon || colon == value) {
            fail(scan, "'%.60s' is not VALUE:COUNT", value);
            return;
        }
        *colon = '\0';
        bool is_symbol = kind == HISTOGRAM_TARGETS && !isdigit((unsigned char)*value);
        double count = as_count(scan, colon + 1);
        histogram_add(histogram, is_symbol ? 0 : as_integer(scan, value, 10, "a whole number"),
                      is_symbol ? value : NULL, (int64_t)count);
        binned += count;
        if (binned > (double)histogram->total)
            fail(scan, "the counts add up to more than the total, which comes first");
        if (bins > PORTABLE_MOST_BINS)
            fail(scan, "a histogram has more than %d values", PORTABLE_MOST_BINS);
    }
}

static void read_inner_line(struct scan *scan, struct trained *function)
{
    const char *word = take_word(scan, "");
    const struct landmark *last = function->landmarks.count
                                      ? &function->landmarks.items[function->landmarks.count - 1]
                                      : NULL;
    int kind;
    if ((kind = find_word(landmark_words, LANDMARK_KINDS, word)) != NONE) {
        read_landmark(scan, function, kind);
    } else if ((kind = find_word(histogram_words, HISTOGRAM_KINDS, word)) != NONE) {
        if (!last || !goes_with(kind, last->kind))
            fail(scan, "'%s' does not go with the line before it", word);
        else if (landmark_histogram(function, last, kind))
            fail(scan, "'%s' is given twice", word);
        else
            read_histogram(scan, function, kind);
    } else if (strcasecmp(word, "case") == 0) {
        if (last && last->kind == LANDMARK_SWITCH)
            read_case(scan, function);
        else
            fail(scan, "'case' is outside a switch");
    } else if (strcasecmp(word, "entries") == 0) {
        function->entries = take_count(scan);
    } else if (strcasecmp(word, "first") == 0) {
        double place = take_count(scan);
        function->first_run = place < INT_MAX / 4.0 ? (int)place : INT_MAX / 4;
    } else if (strcasecmp(word, "shared") == 0) {
        function->shared = true;
    } else {
        fail(scan, "'%.60s' does not start any line of a function", word);
    }
    take_end(scan);
}

static void read_key(struct scan *scan, size_t at, struct record_key *key)
{
    take_line(scan, at);
    *key = (struct record_key){record_at(scan->profile, at), {"", "", ""}};
    take_word(scan, "");
    for (int i = 0; i < (key->kind == RECORD_LIKE ? 3 : 2); i++)
        key->words[i] = take_word(scan, "a name");
    take_end(scan);
}

char *portable_read(struct portable *profile, size_t *at, struct record_key *key,
                    struct trained *function)
{
    struct scan scan = {.profile = profile};
    read_key(&scan, *at, key);
    if (function && key->kind == RECORD_FUNCTION) {
        *function = (struct trained){.symbol = format_text("%s", key->words[0]),
                                     .unit = format_text("%s", key->words[1])};
        *key = (struct record_key){RECORD_FUNCTION, {function->symbol, function->unit, ""}};
        while (take_inner_line(&scan))
            read_inner_line(&scan, function);
    } else if (key->kind != RECORD_FUNCTION && take_inner_line(&scan)) {
        fail(&scan, "this line is outside any function");
    }
    *at = next_record(profile, scan.next, profile->end);
    return scan.problem;
}

int record_key_compare(const struct record_key *a, const struct record_key *b)
{
    int order = (int)a->kind - (int)b->kind;
    for (int i = 0; i < 3 && !order; i++)
        order = strcmp(a->words[i], b->words[i]);
    return order;
}

char *portable_seek(struct portable *profile, const struct record_key *key, size_t *at)
{
    struct scan scan = {.profile = profile};
    /* Records that start before `low` are too early. None starts from `high` up to `*at`. */
    size_t low = profile->start, high = *at = profile->end;
    while (low < high && !scan.problem) {
        size_t middle = low + (high - low) / 2;
        size_t found =
            next_record(profile, middle > low ? line_after(profile, middle - 1) : low, high);
        struct record_key there;
        if (found < high)
            read_key(&scan, found, &there);
        if (found < high && record_key_compare(&there, key) < 0) {
            low = scan.next;
        } else {
            *at = found < high ? found : *at;
            high = middle;
        }
    }
    return scan.problem;
}

static void read_head(struct scan *scan)
{
    struct program_summary *summary = &scan->profile->summary;
    if (!take_inner_line(scan) || strcasecmp(take_word(scan, ""), PORTABLE_FORMAT) != 0)
        fail(scan, "this is not a portable profile, which starts with '" PORTABLE_FORMAT " %d'",
             PORTABLE_VERSION);
    if (scan->problem)
        return;
    int64_t version = as_integer(scan, take_word(scan, "the version"), 10, "a version");
    if (version < 1 || version > PORTABLE_VERSION)
        fail(scan, "the profile has version %lld, but this release reads up to version %d",
             (long long)version, PORTABLE_VERSION);
    take_end(scan);
    while (take_inner_line(scan)) {
        const char *word = take_word(scan, "");
        if (strcasecmp(word, "end") == 0 && scan->next == scan->profile->end)
            break;
        if (strcasecmp(word, "runs") == 0) {
            summary->runs = take_count(scan);
        } else if (strcasecmp(word, "largest") == 0) {
            summary->largest = take_count(scan);
        } else if (strcasecmp(word, "source") == 0) {
            word = take_word(scan, "'counters' or 'samples'");
            summary->sampled = strcasecmp(word, "samples") == 0;
            if (!summary->sampled && strcasecmp(word, "counters") != 0)
                fail(scan, "'%.60s' is not 'counters' or 'samples'", word);
        } else {
            fail(scan, "'%.60s' does not start any line of the head", word);
        }
        take_end(scan);
    }
}

/* The start of the last line that says something. */
static size_t last_line(const struct portable *profile)
{
    size_t at = profile->size;
    do {
        const char *before = at > 1 ? memrchr(profile->bytes, '\n', at - 1) : NULL;
        at = before ? (size_t)(before - profile->bytes) + 1 : 0;
    } while (at && says_nothing(profile, at));
    return at;
}

static char *check_ends(struct portable *profile)
{
    struct scan scan = {.profile = profile};
    size_t last = last_line(profile), mark = strlen(BYTE_ORDER_MARK);
    profile->end = line_after(profile, last);
    if (profile->size >= mark && memcmp(profile->bytes, BYTE_ORDER_MARK, mark) == 0)
        scan.next = mark;
    read_head(&scan);
    size_t head_end = scan.at;
    profile->start = scan.next < last ? scan.next : last;
    profile->end = last;
    take_line(&scan, last);
    if (!scan.problem && strcasecmp(scan.rest + strspn(scan.rest, BLANKS), "end") != 0)
        fail(&scan, "the profile is cut short: its last line is not 'end'");
    scan.at = head_end;
    if (profile->summary.runs < 1 || profile->summary.largest < 1)
        fail(&scan, "the head needs 'runs' and 'largest', each at least 1");
    return scan.problem;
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
    profile->start = next_record(profile, 0, profile->end);
    profile->summary = (struct program_summary){0};
}
