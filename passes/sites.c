#include "passes/sites.h"

#include "passes/host.h"
#include "profile/index_map.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The carried text is this, then " KEY:HEURISTIC" for each site. Text of another version, and
   heuristics that this one lacks, are passed over: the sites only refine a repair. */
#define CARRIED_FORMAT "odds-sites 1"

static struct index_map heuristic_of_site;
static ARRAY(char) uncarried;
static bool has_hints;

/* From a block's probabilities, and the position of the branch that has this number now. */
static uint64_t site_key(const struct graph *graph, int block, int number)
{
    struct position position = host->position_of(host->branch_location(number));
    if (!position.file)
        return 0;
    uint32_t largest = 0;
    FOR_SUCCS (e, graph, block)
        if (probability_compare(graph->edges.items[e].probability,
                                (struct probability){largest, QUALITY_GUESSED}) == ORDER_GREATER)
            largest = graph->edges.items[e].probability.value;
    /* The link may spell a file's folder differently, and passes round probabilities anew. */
    uint64_t key = hash_text(hash_word(position.line, (uint64_t)position.column << 32),
                             basename(position.file));
    return hash_word(key, (largest + 4321) >> 13) | 1;
}

static void remember(uint64_t key, int heuristic)
{
    *index_map_at(&heuristic_of_site, key) = heuristic;
    has_hints |= heuristic == HEURISTIC_hint;
}

void sites_add(const struct graph *graph, int block, enum heuristic_number heuristic)
{
    uint64_t key = site_key(graph, block, graph->blocks.items[block].number);
    if (!key)
        return;
    remember(key, heuristic);
    enum { ROOM = 96 };
    ARRAY_RESERVE(uncarried, uncarried.count + ROOM);
    uncarried.count +=
        snprintf(uncarried.items + uncarried.count, ROOM, "%s %" PRIx64 ":%s",
                 uncarried.count ? "" : CARRIED_FORMAT, key, heuristics[heuristic].name);
}

int sites_find_copied(const struct graph *before, int original, int number)
{
    uint64_t key = heuristic_of_site.used ? site_key(before, original, number) : 0;
    return key ? index_map_find(&heuristic_of_site, key) : NONE;
}

int sites_find(const struct graph *graph, int block)
{
    return sites_find_copied(graph, block, graph->blocks.items[block].number);
}

bool sites_have_hints(void)
{
    return has_hints;
}

bool sites_is_hint(const struct graph *graph, int block)
{
    const struct block *branch = &graph->blocks.items[block];
    return has_hints && branch->succ_count > 1 &&
           probability_known(graph->edges.items[branch->first_succ].probability) &&
           sites_find(graph, block) == HEURISTIC_hint;
}

void sites_carry(void)
{
    if (uncarried.count)
        host->carry(uncarried.items);
    uncarried.count = 0;
}

static void receive(const char *text)
{
    if (strncmp(text, CARRIED_FORMAT " ", sizeof CARRIED_FORMAT) != 0)
        return;
    for (text += strlen(CARRIED_FORMAT); *text == ' ';) {
        char *name;
        uint64_t key = strtoull(text, &name, 16);
        if (*name++ != ':')
            return;
        size_t length = strcspn(name, " ");
        for (int i = 0; i < HEURISTIC_COUNT; i++)
            if (strncmp(heuristics[i].name, name, length) == 0 && !heuristics[i].name[length])
                remember(key | 1, i);
        text = name + length;
    }
}

void sites_collect(void)
{
    host->collect_carried(receive);
}
