#include "passes/lookup.h"

#include "passes/host_feedback.h"

#include <stdlib.h>
#include <string.h>

/* How much of a function must match: one of the same name in another file, and one of another name,
   which must also lead the next best by a margin. */
#define MOVED_SHARE 0.6
#define RENAMED_SHARE 0.7
#define RENAMED_MARGIN 0.15

/* With less in common than this, what does match is taken for chance. */
#define LEAST_SHARE 0.2

/* What a different name must be outweighed by, in `struct match`'s likeness: in the same file, and
   in another, where the old name may well live on. */
enum { RENAMED_LIKENESS = 8, RENAMED_AND_MOVED_LIKENESS = 40 };

/* Of one symbol, and of one file's vanished functions. */
enum { MOST_COPIES = 16, MOST_CANDIDATES = 512 };

struct search {
    struct portable *profile;
    const struct trained *now;
    struct found *best;
    double runner_up;
    char *problem;
};

void found_free(struct found *found)
{
    trained_free(&found->record);
    match_free(&found->match);
    *found = (struct found){0};
}

const struct landmark *found_partner(const struct found *found, int landmark)
{
    int partner = found->match.landmark[landmark];
    return partner == NONE || (found->share < LEAST_SHARE && !found->is_whole)
               ? NULL
               : &found->record.landmarks.items[partner];
}

static bool beats(const struct found *a, const struct found *b)
{
    return !b->record.symbol ||
           (a->share != b->share ? a->share > b->share : a->record.entries > b->record.entries);
}

static void consider(struct search *search, struct found *candidate)
{
    match_find(&candidate->match, search->now, &candidate->record);
    candidate->share = candidate->record.entries > 0
                           ? match_share(&candidate->match, search->now, &candidate->record)
                           : -1;
    if (beats(candidate, search->best)) {
        struct found loser = *search->best;
        *search->best = *candidate;
        *candidate = loser;
    }
    if (candidate->record.symbol && candidate->share > search->runner_up)
        search->runner_up = candidate->share;
}

/* A unit of "" stands for any. */
static void try_symbol(struct search *search, const char *symbol, const char *unit)
{
    struct record_key wanted = {RECORD_FUNCTION, {symbol, unit, ""}}, key;
    size_t at;
    if (!search->problem)
        search->problem = portable_seek(search->profile, &wanted, &at);
    for (int i = 0; !search->problem && at < search->profile->end && i < MOST_COPIES; i++) {
        size_t start = at;
        search->problem = portable_read(search->profile, &at, &key, NULL);
        if (search->problem || key.kind != RECORD_FUNCTION || strcmp(key.words[0], symbol) != 0 ||
            (*unit && strcmp(key.words[1], unit) != 0))
            return;
        struct found candidate = {0};
        search->problem = portable_read(search->profile, &start, &key, &candidate.record);
        if (!search->problem)
            consider(search, &candidate);
        found_free(&candidate);
    }
}

static bool is_defined(const char *word)
{
    char *symbol = portable_unescape(format_text("%s", word));
    bool is_here = host->feedback->defines(symbol);
    free(symbol);
    return is_here;
}

/* Tries each function that the index has under a word, and that is no longer here. */
static void try_vanished(struct search *search, enum record_kind kind, const char *word)
{
    struct record_key wanted = {kind, {word, "", ""}}, key;
    size_t at;
    if (!search->problem)
        search->problem = portable_seek(search->profile, &wanted, &at);
    for (int tried = 0; !search->problem && at < search->profile->end && tried < MOST_CANDIDATES;) {
        search->problem = portable_read(search->profile, &at, &key, NULL);
        if (search->problem || key.kind != kind || strcmp(key.words[0], word) != 0)
            return;
        if (is_defined(key.words[1]))
            continue;
        char *symbol = format_text("%s", key.words[1]);
        char *unit = format_text("%s", key.words[kind == RECORD_LIKE ? 2 : 0]);
        try_symbol(search, symbol, unit);
        tried++;
        free(symbol);
        free(unit);
    }
}

static void keep_if_clear(struct search *search)
{
    const struct found *best = search->best;
    if (!best->record.symbol)
        return;
    int needed = strcmp(best->record.unit, search->now->unit) == 0 ? RENAMED_LIKENESS
                                                                   : RENAMED_AND_MOVED_LIKENESS;
    if (best->share < RENAMED_SHARE || best->share < search->runner_up + RENAMED_MARGIN ||
        best->match.likeness < needed)
        found_free(search->best);
    search->runner_up = 0;
}

static void try_renamed(struct search *search)
{
    try_vanished(search, RECORD_UNIT, search->now->unit);
    keep_if_clear(search);
    if (search->best->record.symbol)
        return;
    char *likeness = portable_likeness(search->now);
    try_vanished(search, RECORD_LIKE, likeness);
    keep_if_clear(search);
    free(likeness);
}

char *lookup_function(struct portable *profile, const struct trained *now, bool is_public,
                      struct found *found)
{
    struct search search = {.profile = profile, .now = now, .best = found};
    const char *part = strstr(now->symbol, ".part.");
    char *symbol = format_text("%.*s", part ? (int)(part - now->symbol) : -1, now->symbol);
    *found = (struct found){0};
    try_symbol(&search, symbol, now->unit);
    if (!found->record.symbol) {
        try_symbol(&search, symbol, "");
        if (!is_public && !part && found->share < MOVED_SHARE)
            found_free(found);
    }
    search.runner_up = 0;
    if (!found->record.symbol && !now->shared && !part && now->landmarks.count)
        try_renamed(&search);
    found->is_whole = part;
    free(symbol);
    return search.problem;
}

char *lookup_has_run(struct portable *profile, const char *symbol, bool *has_run)
{
    static const struct trained nothing;
    struct found found = {0};
    struct search search = {.profile = profile, .now = &nothing, .best = &found};
    try_symbol(&search, symbol, "");
    *has_run = found.record.entries > 0;
    found_free(&found);
    return search.problem;
}
