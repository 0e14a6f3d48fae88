/* Allocation that cannot fail: running out of memory ends the process with a message. */
#ifndef ODDS_PROFILE_MEMORY_H
#define ODDS_PROFILE_MEMORY_H

#include <stddef.h>

void *allocate_zeroed(size_t count, size_t size);
void *reallocate(void *items, size_t count, size_t size);
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Extends text that `format_text` made, or null. Meant for messages: it copies the whole. */
void append_text(char **text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A growing array. All zeroes is an empty one; setting `count` to 0 keeps the storage. */
#define ARRAY(...)                                                                                 \
    struct {                                                                                       \
        __VA_ARGS__ *items;                                                                        \
        int count, capacity;                                                                       \
    }

#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) > (array).capacity ? array_grow(&(array).items, &(array).capacity, (wanted),         \
                                              sizeof(__typeof__(*(array).items)))                  \
                                 : (void)0)

/* Sets the length. New items hold no particular value. */
#define ARRAY_RESIZE(array, wanted) (ARRAY_RESERVE(array, wanted), (void)((array).count = (wanted)))

/* Appends one item, for the caller to fill, and gives its address. */
#define ARRAY_ADD(array) (ARRAY_RESERVE(array, (array).count + 1), &(array).items[(array).count++])

void array_grow(void *items_address, int *capacity, int wanted, size_t size);

#endif
