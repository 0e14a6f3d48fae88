/* Finds and reads records. */
#include "profile/graph.h"
#include "profile/portable_cursor.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void take_scent(struct cursor *cursor, struct way *way)
{
    static const char what[] = "a scent of six hex digits";
    const char *word = cursor_word(cursor, what);
    uint64_t scent = cursor_as_integer(cursor, word, 16, what);
    if (strlen(word) != 2 * SCENT_BITS / 4)
        cursor_fail(cursor, "'%.60s' is not %s", word, what);
    way->does = scent >> SCENT_BITS & SCENT_MASK;
    way->next = scent & SCENT_MASK;
}

static int find_word(const char *const *words, int count, const char *word)
{
    while (--count != NONE && strcasecmp(words[count], word) != 0)
        ;
    return count;
}

static void read_landmark(struct cursor *cursor, struct trained *function, enum landmark_kind kind)
{
    struct way ways[2] = {0};
    int way_count = kind == LANDMARK_IF ? 2 : 0;
    for (int w = 0; w < way_count; w++)
        ways[w].count = cursor_count(cursor);
    for (int w = 0; w < way_count; w++)
        take_scent(cursor, &ways[w]);
    /* One space between words, however the file was saved. */
    char *text = reallocate(NULL, strlen(cursor->rest) + 1, 1);
    char *end = stpcpy(text, cursor_word(cursor, "what the source says"));
    while (*cursor->rest)
        end = stpcpy(stpcpy(end, " "), cursor_word(cursor, ""));
    trained_add_landmark(function, kind, text);
    for (int w = 0; w < way_count; w++)
        *trained_add_way(function) = ways[w];
}

static void read_case(struct cursor *cursor, struct trained *function)
{
    struct way *way = trained_add_way(function);
    const char *label = cursor_word(cursor, "the case's value");
    way->label = strcasecmp(label, "default") == 0
                     ? LABEL_DEFAULT
                     : cursor_as_integer(cursor, label, 10, "a case's value");
    way->count = cursor_count(cursor);
    take_scent(cursor, way);
}

static bool goes_with(enum histogram_kind histogram, enum landmark_kind landmark)
{
    return histogram == HISTOGRAM_TRIPS       ? landmark <= LANDMARK_SWITCH
           : histogram == HISTOGRAM_TARGETS   ? landmark == LANDMARK_CALL
           : histogram <= HISTOGRAM_QUOTIENTS ? landmark == LANDMARK_DIVIDE
                                              : landmark == LANDMARK_STRING;
}

static void read_histogram(struct cursor *cursor, struct trained *function,
                           enum histogram_kind kind)
{
    struct histogram *histogram = trained_add_histogram(function, kind);
    double binned = 0;
    histogram->total = (int64_t)cursor_count(cursor);
    for (int bins = 1; *cursor->rest && !cursor->problem; bins++) {
        char *value = cursor_word(cursor, ""), *colon = strrchr(value, ':');
        if (!colon || colon == value) {
            cursor_fail(cursor, "'%.60s' is not VALUE:COUNT", value);
            return;
        }
        *colon = '\0';
        bool is_symbol = kind == HISTOGRAM_TARGETS && !isdigit((unsigned char)*value);
        double count = cursor_as_count(cursor, colon + 1);
        histogram_add(histogram,
                      is_symbol ? 0 : cursor_as_integer(cursor, value, 10, "a whole number"),
                      is_symbol ? value : NULL, (int64_t)count);
        binned += count;
        if (binned > (double)histogram->total)
            cursor_fail(cursor, "the counts add up to more than the total, which comes first");
        if (bins > PORTABLE_MOST_BINS)
            cursor_fail(cursor, "a histogram has more than %d values", PORTABLE_MOST_BINS);
    }
}

static void read_inner_line(struct cursor *cursor, struct trained *function)
{
    const char *word = cursor_word(cursor, "");
    const struct landmark *last = function->landmarks.count
                                      ? &function->landmarks.items[function->landmarks.count - 1]
                                      : NULL;
    int kind;
    if ((kind = find_word(landmark_words, LANDMARK_KINDS, word)) != NONE) {
        read_landmark(cursor, function, kind);
    } else if ((kind = find_word(histogram_words, HISTOGRAM_KINDS, word)) != NONE) {
        if (!last || !goes_with(kind, last->kind))
            cursor_fail(cursor, "'%s' does not go with the line before it", word);
        else if (landmark_histogram(function, last, kind))
            cursor_fail(cursor, "'%s' is given twice", word);
        else
            read_histogram(cursor, function, kind);
    } else if (strcasecmp(word, "case") == 0) {
        if (last && last->kind == LANDMARK_SWITCH)
            read_case(cursor, function);
        else
            cursor_fail(cursor, "'case' is outside a switch");
    } else if (strcasecmp(word, "entries") == 0) {
        function->entries = cursor_count(cursor);
    } else if (strcasecmp(word, "first") == 0) {
        double place = cursor_count(cursor);
        function->first_run = place < INT_MAX / 4.0 ? (int)place : INT_MAX / 4;
    } else if (strcasecmp(word, "shared") == 0) {
        function->shared = true;
    } else {
        cursor_fail(cursor, "'%.60s' does not start any line of a function", word);
    }
    cursor_end(cursor);
}

static void read_key(struct cursor *cursor, size_t at, struct record_key *key)
{
    cursor_line(cursor, at);
    *key = (struct record_key){portable_record_at(cursor->profile, at), {"", "", ""}};
    cursor_word(cursor, "");
    for (int i = 0; i < (key->kind == RECORD_LIKE ? 3 : 2); i++)
        key->words[i] = cursor_word(cursor, "a name");
    cursor_end(cursor);
}

char *portable_read(struct portable *profile, size_t *at, struct record_key *key,
                    struct trained *function)
{
    struct cursor cursor = {.profile = profile};
    read_key(&cursor, *at, key);
    if (function && key->kind == RECORD_FUNCTION) {
        *function = (struct trained){.symbol = format_text("%s", key->words[0]),
                                     .unit = format_text("%s", key->words[1])};
        *key = (struct record_key){RECORD_FUNCTION, {function->symbol, function->unit, ""}};
        while (cursor_inner_line(&cursor))
            read_inner_line(&cursor, function);
    } else if (key->kind != RECORD_FUNCTION && cursor_inner_line(&cursor)) {
        cursor_fail(&cursor, "this line is outside any function");
    }
    *at = portable_next_record(profile, cursor.next, profile->end);
    return cursor.problem;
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
    struct cursor cursor = {.profile = profile};
    /* Records that start before `low` are too early. None starts from `high` up to `*at`. */
    size_t low = profile->start, high = *at = profile->end;
    while (low < high && !cursor.problem) {
        size_t middle = low + (high - low) / 2;
        size_t found = portable_next_record(
            profile, middle > low ? portable_line_after(profile, middle - 1) : low, high);
        struct record_key there;
        if (found < high)
            read_key(&cursor, found, &there);
        if (found < high && record_key_compare(&there, key) < 0) {
            low = cursor.next;
        } else {
            *at = found < high ? found : *at;
            high = middle;
        }
    }
    return cursor.problem;
}
