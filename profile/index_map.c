#include "profile/index_map.h"

#include "profile/memory.h"

#include <stdlib.h>

static inline struct index_slot *slot_for(const struct index_map *map, uint64_t key)
{
    size_t mask = map->size - 1, at = hash_word(0, key) & mask;
    while (map->slots[at].key && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

void index_map_reserve(struct index_map *map, size_t keys)
{
    if (2 * keys < map->size)
        return;
    struct index_map old = *map;
    for (map->size = 16; map->size <= 2 * keys;)
        map->size *= 2;
    map->slots = allocate_zeroed(map->size, sizeof *map->slots);
    for (size_t i = 0; i < old.size; i++)
        if (old.slots[i].key)
            *slot_for(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

void index_map_free(struct index_map *map)
{
    free(map->slots);
    *map = (struct index_map){0};
}

int index_map_find(const struct index_map *map, uint64_t key)
{
    if (!map->size)
        return -1;
    const struct index_slot *slot = slot_for(map, key);
    return slot->key ? slot->index : -1;
}

int *index_map_at(struct index_map *map, uint64_t key)
{
    if (2 * (map->used + 1) >= map->size)
        index_map_reserve(map, map->used + 1);
    struct index_slot *slot = slot_for(map, key);
    if (!slot->key) {
        *slot = (struct index_slot){key, -1};
        map->used++;
    }
    return &slot->index;
}

uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = hash_word(hash, (unsigned char)*text);
    return hash_word(hash, 256);
}
