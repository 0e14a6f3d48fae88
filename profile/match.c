#include "profile/match.h"

#include "profile/graph.h"
#include "profile/index_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What agreement in each detail of the text is worth. A way's deeds are worth 2, and the branch
   that it leads to 1. */
enum { SAME_TEXT = 6, SAME_SHAPE = 5, SAME_SKELETON = 2 };

/* Of the table for aligning one stretch. */
enum { MOST_CELLS = 1 << 20 };

/* Two candidates whose odds are this close are as good as each other. */
#define SAME_ODDS 0.1

enum { AMBIGUOUS = -2 };

struct pairing {
    const struct trained *now, *then;
    struct match *match;
    /* By recorded landmark. */
    bool *taken;
};

static int way_likeness(const struct way *a, const struct way *b)
{
    return 2 * (a->does && a->does == b->does) + (a->next == b->next);
}

/* Negative if the ways have changed places. */
static int if_likeness(const struct landmark *a, const struct way *ours, const struct way *theirs,
                       int text)
{
    int straight = way_likeness(ours, theirs) + way_likeness(ours + 1, theirs + 1),
        crossed = way_likeness(ours, theirs + 1) + way_likeness(ours + 1, theirs);
    bool names_only_locals = a->hash[DETAIL_SHAPE] == a->hash[DETAIL_SKELETON];
    bool is_sure = text == SAME_TEXT       ? straight + 1 >= crossed
                   : text == SAME_SHAPE    ? straight >= crossed + names_only_locals
                   : text == SAME_SKELETON ? straight >= 2 && straight > crossed
                                           : straight >= 4 && straight >= crossed + 2;
    if (is_sure)
        return text + straight;
    /* The same test, leading to other code, has had its meaning changed. */
    return text < SAME_TEXT && crossed >= 4 && crossed >= straight + 2 ? -crossed : 0;
}

static uint64_t way_key(const struct way *way, bool by_label, bool by_scent)
{
    return hash_word(hash_word(1, by_label ? way->label : 0),
                     by_scent ? way->does << SCENT_BITS | way->next : 0) |
           1;
}

static void note_key(struct index_map *map, uint64_t key, int index)
{
    int *slot = index_map_at(map, key);
    *slot = *slot == NONE ? index : AMBIGUOUS;
}

/* Pairs those cases that a key tells from all others, and gives how many of them changed label. */
static int pair_cases_by(const struct way *ours, int our_count, const struct way *theirs,
                         int their_count, bool by_label, bool by_scent, int *partner)
{
    struct index_map our_keys = {0}, their_keys = {0};
    bool *taken = allocate_zeroed(their_count, sizeof *taken);
    int relabelled = 0;
    for (int w = 0; w < our_count; w++)
        if (partner[w] == NONE)
            note_key(&our_keys, way_key(ours + w, by_label, by_scent), w);
        else
            taken[partner[w]] = true;
    for (int w = 0; w < their_count; w++)
        if (!taken[w])
            note_key(&their_keys, way_key(theirs + w, by_label, by_scent), w);
    for (int w = 0; w < our_count; w++) {
        uint64_t key = way_key(ours + w, by_label, by_scent);
        int theirs_at = index_map_find(&their_keys, key);
        if (theirs_at >= 0 && index_map_find(&our_keys, key) == w) {
            partner[w] = theirs_at;
            relabelled += ours[w].label != theirs[theirs_at].label;
        }
    }
    free(taken);
    index_map_free(&our_keys);
    index_map_free(&their_keys);
    return relabelled;
}

/* One new enumerator renumbers those after it, so a case's label counts only while its code
   agrees, or while hardly any case has moved. */
static void pair_cases(const struct way *ours, int our_count, const struct way *theirs,
                       int their_count, int *partner)
{
    pair_cases_by(ours, our_count, theirs, their_count, true, true, partner);
    if (pair_cases_by(ours, our_count, theirs, their_count, false, true, partner) <= our_count / 16)
        pair_cases_by(ours, our_count, theirs, their_count, true, false, partner);
}

/* Looks at a few cases only, since this is asked for every cell of a table. */
static int switch_likeness(const struct landmark *a, const struct way *ours,
                           const struct landmark *b, const struct way *theirs, int text)
{
    enum { SAMPLE = 8 };
    int found = 0, sample = a->way_count < SAMPLE ? a->way_count : SAMPLE;
    for (int w = 0; w < sample; w++)
        for (int t = 0; t < b->way_count && t < SAMPLE * SAMPLE; t++)
            if (ours[w].does == theirs[t].does && ours[w].next == theirs[t].next) {
                found++;
                break;
            }
    return text >= SAME_SHAPE || 2 * found > sample ? text + found : 0;
}

/* 0 if they are not taken for the same, and negative if they are with their ways exchanged. */
static int likeness(const struct pairing *pairing, int now, int then)
{
    const struct landmark *a = &pairing->now->landmarks.items[now],
                          *b = &pairing->then->landmarks.items[then];
    const struct way *ours = landmark_ways(pairing->now, a),
                     *theirs = landmark_ways(pairing->then, b);
    int text = a->hash[DETAIL_ALL] == b->hash[DETAIL_ALL]             ? SAME_TEXT
               : a->hash[DETAIL_SHAPE] == b->hash[DETAIL_SHAPE]       ? SAME_SHAPE
               : a->hash[DETAIL_SKELETON] == b->hash[DETAIL_SKELETON] ? SAME_SKELETON
                                                                      : 0;
    return a->kind != b->kind           ? 0
           : a->kind == LANDMARK_IF     ? if_likeness(a, ours, theirs, text)
           : a->kind == LANDMARK_SWITCH ? switch_likeness(a, ours, b, theirs, text)
           : text >= SAME_SHAPE         ? text
                                        : 0;
}

static void pair(struct pairing *pairing, int now, int then)
{
    const struct landmark *a = &pairing->now->landmarks.items[now],
                          *b = &pairing->then->landmarks.items[then];
    struct match *match = pairing->match;
    int *way = match->way + a->first_way, worth = likeness(pairing, now, then);
    match->landmark[now] = then;
    match->paired++;
    match->likeness += abs(worth);
    pairing->taken[then] = true;
    if (a->kind == LANDMARK_SWITCH && !match->exact)
        pair_cases(landmark_ways(pairing->now, a), a->way_count, landmark_ways(pairing->then, b),
                   b->way_count, way);
    else
        for (int w = 0; w < a->way_count; w++)
            way[w] = worth < 0 ? !w : w;
    for (int w = 0; w < a->way_count; w++)
        way[w] += way[w] == NONE ? 0 : b->first_way;
}

static uint64_t landmark_key(const struct trained *function, int index, bool with_scents)
{
    const struct landmark *landmark = &function->landmarks.items[index];
    uint64_t key = landmark->hash[with_scents ? DETAIL_SHAPE : DETAIL_ALL];
    for (int w = 0; with_scents && w < landmark->way_count; w++)
        key = hash_word(key, way_key(landmark_ways(function, landmark) + w, true, true));
    return key | 1;
}

static bool is_unchanged(const struct trained *now, const struct trained *then)
{
    if (now->landmarks.count != then->landmarks.count)
        return false;
    for (int i = 0; i < now->landmarks.count; i++)
        if (landmark_key(now, i, true) != landmark_key(then, i, true) ||
            now->landmarks.items[i].way_count != then->landmarks.items[i].way_count)
            return false;
    return true;
}

static void pair_unique(struct pairing *pairing, bool with_scents)
{
    struct index_map ours = {0}, theirs = {0};
    for (int i = 0; i < pairing->now->landmarks.count; i++)
        note_key(&ours, landmark_key(pairing->now, i, with_scents), i);
    for (int i = 0; i < pairing->then->landmarks.count; i++)
        note_key(&theirs, landmark_key(pairing->then, i, with_scents), i);
    for (int i = 0; i < pairing->now->landmarks.count; i++) {
        uint64_t key = landmark_key(pairing->now, i, with_scents);
        int then = index_map_find(&theirs, key);
        if (then >= 0 && index_map_find(&ours, key) == i && !pairing->taken[then] &&
            pairing->match->landmark[i] == NONE && likeness(pairing, i, then) > SAME_TEXT)
            pair(pairing, i, then);
    }
    index_map_free(&ours);
    index_map_free(&theirs);
}

static bool have_same_odds(const struct trained *function, int a, int b)
{
    const struct landmark *first = &function->landmarks.items[a],
                          *second = &function->landmarks.items[b];
    double runs = landmark_runs(function, first), others = landmark_runs(function, second);
    if (first->kind != LANDMARK_IF || !runs || !others)
        return first->kind == LANDMARK_IF && runs == others;
    return fabs(landmark_ways(function, first)->count / runs -
                landmark_ways(function, second)->count / others) <= SAME_ODDS &&
           fabs(runs - others) <= SAME_ODDS * runs;
}

struct stretch {
    int first, length;
};

/* Fills `best[i * (columns + 1) + j]` with the best sum of the first or last i and j landmarks. */
static void fill_table(int *best, const signed char *worth, int rows, int columns, bool backwards)
{
    int width = columns + 1;
    for (int i = 1; i <= rows; i++)
        for (int j = 1; j <= columns; j++) {
            int *cell = &best[i * width + j];
            int gain = backwards ? worth[(rows - i) * columns + columns - j]
                                 : worth[(i - 1) * columns + j - 1];
            *cell = cell[-1] > cell[-width] ? cell[-1] : cell[-width];
            if (gain && cell[-width - 1] + gain > *cell)
                *cell = cell[-width - 1] + gain;
        }
}

static void align(struct pairing *pairing, struct stretch ours, struct stretch theirs)
{
    int rows = ours.length, columns = theirs.length, width = columns + 1;
    if (!rows || !columns || (rows + 1L) * width > MOST_CELLS)
        return;
    size_t cells = (size_t)(rows + 1) * width;
    signed char *worth = reallocate(NULL, cells, 1);
    int *before = allocate_zeroed(2 * cells, sizeof *before), *after = before + cells;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            worth[i * columns + j] =
                (signed char)abs(likeness(pairing, ours.first + i, theirs.first + j));
    fill_table(before, worth, rows, columns, false);
    fill_table(after, worth, rows, columns, true);
    int best = before[cells - 1];
    for (int i = 0; i < rows; i++) {
        const int *head = before + (size_t)i * width,
                  *tail = after + (size_t)(rows - i - 1) * width;
        int partner = NONE;
        bool doubtful = false;
        for (int j = 0; j <= columns && !doubtful; j++) {
            doubtful = head[j] + tail[columns - j] == best;
            int gain = j < columns ? worth[i * columns + j] : 0, then = theirs.first + j;
            if (!gain || head[j] + gain + tail[columns - j - 1] != best || pairing->taken[then])
                continue;
            doubtful |= partner != NONE && !have_same_odds(pairing->then, partner, then);
            partner = partner == NONE ? then : partner;
        }
        if (partner != NONE && !doubtful)
            pair(pairing, ours.first + i, partner);
    }
    free(worth);
    free(before);
}

/* The unpaired recorded landmarks that follow one, or with a step of -1 come before it. */
static struct stretch free_beside(const struct pairing *pairing, int then, int step)
{
    int length = 0;
    for (int at = then + step;
         at >= 0 && at < pairing->then->landmarks.count && !pairing->taken[at]; at += step)
        length++;
    return (struct stretch){step > 0 ? then + 1 : then - length, length};
}

/* Aligns each unpaired stretch with the one beside its neighbour's partner. */
static void align_stretches(struct pairing *pairing, int step)
{
    const int *partner = pairing->match->landmark;
    int count = pairing->now->landmarks.count;
    for (int first = 0, end; first < count; first = end + 1) {
        for (end = first; end < count && partner[end] == NONE;)
            end++;
        int neighbour = step > 0 ? (first ? partner[first - 1] : -1)
                                 : (end < count ? partner[end] : pairing->then->landmarks.count);
        if (end > first)
            align(pairing, (struct stretch){first, end - first},
                  free_beside(pairing, neighbour, step));
    }
}

static int *nones(int count)
{
    return memset(reallocate(NULL, count + 1, sizeof(int)), NONE, count * sizeof(int));
}

void match_find(struct match *match, const struct trained *now, const struct trained *then)
{
    *match = (struct match){.landmark = nones(now->landmarks.count),
                            .way = nones(now->ways.count),
                            .exact = is_unchanged(now, then)};
    struct pairing pairing = {now, then, match,
                              allocate_zeroed(then->landmarks.count + 1, sizeof(bool))};
    if (match->exact) {
        for (int i = 0; i < now->landmarks.count; i++)
            pair(&pairing, i, i);
    } else {
        pair_unique(&pairing, true);
        pair_unique(&pairing, false);
        align_stretches(&pairing, 1);
        align_stretches(&pairing, -1);
    }
    free(pairing.taken);
}

void match_free(struct match *match)
{
    free(match->landmark);
    free(match->way);
    *match = (struct match){0};
}

double match_share(const struct match *match, const struct trained *now, const struct trained *then)
{
    int all = now->landmarks.count + then->landmarks.count;
    return all ? 2.0 * match->paired / all : 1;
}
