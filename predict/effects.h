/* What a call may do to memory: GCC's mod/ref summary of the callee, together with what its
   attributes and GCC's knowledge of the library say. All is an upper bound. */
#ifndef ODDS_PREDICT_EFFECTS_H
#define ODDS_PREDICT_EFFECTS_H

#include "profile/memory.h"

#include <stdbool.h>
#include <stdint.h>

/* What may happen to a parameter. "Directly" is about its value and the memory that it points to,
   and "indirectly" about what pointers in that memory lead to. An unused one has no bit. */
enum use {
    USE_AT_ALL = 1 << 0,
    USE_READ_DIRECTLY = 1 << 1,
    USE_READ_INDIRECTLY = 1 << 2,
    USE_CLOBBERED_DIRECTLY = 1 << 3,
    USE_CLOBBERED_INDIRECTLY = 1 << 4,
    USE_ESCAPES_DIRECTLY = 1 << 5,
    USE_ESCAPES_INDIRECTLY = 1 << 6,
    USE_RETURNED_DIRECTLY = 1 << 7,
    USE_RETURNED_INDIRECTLY = 1 << 8,

    USE_READ = USE_READ_DIRECTLY | USE_READ_INDIRECTLY,
    USE_CLOBBERED = USE_CLOBBERED_DIRECTLY | USE_CLOBBERED_INDIRECTLY,
    USE_ESCAPES = USE_ESCAPES_DIRECTLY | USE_ESCAPES_INDIRECTLY,
    USE_RETURNED = USE_RETURNED_DIRECTLY | USE_RETURNED_INDIRECTLY,
    USE_ANY = USE_AT_ALL | USE_READ | USE_CLOBBERED | USE_ESCAPES | USE_RETURNED,
};

enum { ACCESS_ANYWHERE = -1 };

struct access {
    /* GCC's alias sets of the whole object and of the part accessed. Set 0 aliases everything. */
    int base_set, ref_set;
    /* The parameter that points there, from 0, or ACCESS_ANYWHERE. */
    int parameter;
    bool has_offset;
    /* In bits: each access has `size` and lies within `extent` from `offset`. The last two are -1
       if unknown. */
    int64_t offset, size, extent;
};

struct accesses {
    /* Any memory that the callee can reach. The list is then empty. */
    bool everything;
    ARRAY(struct access) list;
};

/* Why no body speaks for a callee. */
enum body { BODY_ANALYSED, BODY_INDIRECT, BODY_ELSEWHERE, BODY_INTERPOSABLE, BODY_UNSUMMARISED };

/* All zeroes is an empty one, and it may be filled again and again. */
struct effects {
    enum body body;
    bool is_const, is_pure, writes_errno, returns_value;
    /* The linker may pick another copy of the body, with loads that this one has optimised out. */
    bool has_twins;
    struct accesses loads, stores;
    /* A set of `enum use` for each declared parameter. */
    ARRAY(unsigned) parameters;
};

/* Works in what the flags imply, which GCC leaves out of its summaries. */
void effects_complete(struct effects *effects);

static inline bool accesses_are_none(const struct accesses *accesses)
{
    return !accesses->everything && !accesses->list.count;
}

static inline bool effects_write_nothing(const struct effects *effects)
{
    return accesses_are_none(&effects->stores) && !effects->writes_errno;
}

/* Hands over one short sentence after another, such as "writes bytes 4 to 7 at parameter 1". */
void effects_describe(const struct effects *effects, void (*receive)(void *to, const char *text),
                      void *to);

/* Why the call may write anywhere, or null if more is known. */
const char *effects_why_opaque(const struct effects *effects);

#endif
