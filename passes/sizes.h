/* Which code is compiled for size, and why. */
#ifndef ODDS_PASSES_SIZES_H
#define ODDS_PASSES_SIZES_H

#include "passes/function.h"
#include "passes/host_sizes.h"

struct verdict {
    enum size_level level;
    /* A phrase such as "it never ran in training". Good until the next verdict. */
    const char *reason;
};

/* `index` is a block, edge or loop of the function's graph, which must be up to date. */
struct verdict sizes_verdict(const struct watched *function, enum size_scope scope, int index);

/* "no", "balanced" or "max". */
const char *size_level_name(enum size_level level);

void sizes_estimated(struct watched *function);
void sizes_after_pass(struct watched *function, int pass);
void sizes_finish(void);

#endif
