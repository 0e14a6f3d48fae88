/* The functions of the unit that are watched, by the compiler's small number for each. */
#ifndef ODDS_PASSES_ROSTER_H
#define ODDS_PASSES_ROSTER_H

#include <stddef.h>

/* Read at every gate, and so in the open. */
extern struct roster {
    struct watched **items;
    int count, capacity;
} roster;

/* Null if the function has not been entered. */
static inline struct watched *roster_find(int id)
{
    return id < roster.count ? roster.items[id] : NULL;
}

/* Finds or adds the function, which must be the one that the host table works on. */
struct watched *roster_enter(int id);

/* The same, but null if only= or skip= leaves it alone. Its graph is that after the last pass. */
struct watched *roster_watched(int id);

void roster_forget(int id);

#endif
