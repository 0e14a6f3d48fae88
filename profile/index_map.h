/* A hash table from non-zero 64-bit keys to indices. All zeroes is an empty one. It cannot be
   iterated, so keys made from addresses cannot affect a result. */
#ifndef ODDS_PROFILE_INDEX_MAP_H
#define ODDS_PROFILE_INDEX_MAP_H

#include <stddef.h>
#include <stdint.h>

struct index_map {
    struct index_slot {
        uint64_t key;
        int index;
    } * slots;
    size_t size, used;
};

/* Makes room for this many keys in all. */
void index_map_reserve(struct index_map *map, size_t keys);
void index_map_free(struct index_map *map);

/* The key's index, or -1. */
int index_map_find(const struct index_map *map, uint64_t key);

/* Where the key's index is stored; a new key holds -1. Valid until the next key is added. */
int *index_map_at(struct index_map *map, uint64_t key);

/* Folds one more word into a hash. */
static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

uint64_t hash_text(uint64_t hash, const char *text);

#endif
