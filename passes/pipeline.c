#include "passes/pipeline.h"

#include "passes/options.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

struct pipeline pipeline;

/* A name without the number of a run stands for all runs. */
#define KNOWN(name, role, habits)                                                                  \
    {                                                                                              \
        name, sizeof(name) - 1, ROLE_##role, habits                                                \
    }
static const struct known {
    char name[22];
    uint8_t length, role, habits;
} known[] = {
    KNOWN("*new-body", CREATES, 0),
    KNOWN("ipa-afdo", READS_FEEDBACK, 0),
    KNOWN("ipa-inline", INLINES, 0),
    KNOWN("ipa-profile", READS_FEEDBACK, 0),
    KNOWN("rtl-ce", MOVES, HABIT_COMBINES | HABIT_SELECTS),
    KNOWN("rtl-expand", EXPANDS, 0),
    KNOWN("rtl-jump2", MOVES, HABIT_MERGES_TWINS),
    KNOWN("rtl-loop2_unroll", MOVES, HABIT_RECOUNTS_LOOPS | HABIT_UNROLLS),
    KNOWN("tree-ch", COPIES_HEADERS, 0),
    KNOWN("tree-ch_vect", COPIES_HEADERS, 0),
    KNOWN("tree-cunroll", RESHAPES_LOOPS, 0),
    KNOWN("tree-cunrolli", RESHAPES_LOOPS, 0),
    KNOWN("tree-einline", INLINES_EARLY, 0),
    KNOWN("tree-graphite", RESHAPES_LOOPS, 0),
    KNOWN("tree-ifcombine", MOVES, HABIT_COMBINES),
    KNOWN("tree-ifcvt", RESHAPES_LOOPS, HABIT_COMBINES),
    KNOWN("tree-iftoswitch", MOVES, HABIT_COMBINES),
    KNOWN("tree-ivcanon", RESHAPES_LOOPS, 0),
    KNOWN("tree-ldist", RESHAPES_LOOPS, HABIT_RECOUNTS_LOOPS),
    KNOWN("tree-lsplit", MOVES, HABIT_RECOUNTS_LOOPS),
    KNOWN("tree-pcom", MOVES, HABIT_RECOUNTS_LOOPS),
    KNOWN("tree-phiopt", MOVES, HABIT_COMBINES | HABIT_SELECTS),
    KNOWN("tree-pre", MOVES, HABIT_MERGES_TWINS),
    KNOWN("tree-profile_estimate", ESTIMATES, 0),
    KNOWN("tree-reassoc", MOVES, HABIT_COMBINES),
    KNOWN("tree-switchconv", MOVES, HABIT_COMBINES),
    KNOWN("tree-tracer", MOVES, HABIT_TRACES),
    KNOWN("tree-unrolljam", RESHAPES_LOOPS, HABIT_RECOUNTS_LOOPS),
    KNOWN("tree-vect", RESHAPES_LOOPS, HABIT_RECOUNTS_LOOPS),
};

/* Every compile looks up all passes, so the length and the last letter sift first. */
static const struct known *find_known(const char *name, size_t length)
{
    for (const struct known *row = known; row < known + sizeof known / sizeof *known; row++)
        if (row->length == length && row->name[length - 1] == name[length - 1] &&
            memcmp(row->name, name, length) == 0)
            return row;
    return length && name[length - 1] >= '0' && name[length - 1] <= '9'
               ? find_known(name, length - 1)
               : NULL;
}

static bool is_reported(const char *name)
{
    if (!options.pass.patterns.count)
        return true;
    const char *dash = strchr(name, '-');
    return globs_match(&options.pass, name) || (dash && globs_match(&options.pass, dash + 1));
}

static void add(const char *name)
{
    const struct known *row = find_known(name, strlen(name));
    *ARRAY_ADD(pipeline) = (struct pass){.name = name,
                                         .role = row ? row->role : ROLE_MOVES,
                                         .habits = row ? row->habits : 0,
                                         .reported = is_reported(name)};
}

int pipeline_add(const char *name)
{
    /* GCC has about 400. */
    ARRAY_RESERVE(pipeline, 300);
    if (!pipeline.count)
        add("*new-body");
    add(name);
    return pipeline.count - 1;
}

static long total_found(const struct pass *pass)
{
    long total = 0;
    for (int fault = 0; fault < FAULT_COUNT; fault++)
        total += pass->found[fault];
    return total;
}

bool pipeline_has_row(const struct pass *pass)
{
    return pass->reported &&
           (total_found(pass) || fabs(pass->change.size) >= 0.5 || fabs(pass->change.time) >= 0.05);
}

static void print_row(const struct pass *pass)
{
    fprintf(stderr, "%-28s %6ld %12.1f %9ld", pass->name, total_found(pass), pass->weight,
            pass->repaired);
    if (options.costs)
        fprintf(stderr, " %+9.0f %+12.1f", pass->change.size, pass->change.time);
    for (int fault = 0, shown = 0; fault < FAULT_COUNT; fault++)
        if (pass->found[fault])
            fprintf(stderr, "%s%s %ld", shown++ ? ", " : "  ", fault_headings[fault],
                    pass->found[fault]);
    fputc('\n', stderr);
}

void pipeline_print(const char *unit)
{
    struct pass total = {.name = "total"};
    fprintf(stderr, "odds: profile mismatches by pass in %s\n%-28s %6s %12s %9s", unit, "pass",
            "new", "weighted", "repaired");
    if (options.costs)
        fprintf(stderr, " %9s %12s", "size", "time");
    fputs("  kinds\n", stderr);
    for (int i = 0; i < pipeline.count; i++) {
        const struct pass *pass = &pipeline.items[i];
        if (!pipeline_has_row(pass))
            continue;
        print_row(pass);
        for (int fault = 0; fault < FAULT_COUNT; fault++)
            total.found[fault] += pass->found[fault];
        total.repaired += pass->repaired;
        total.weight += pass->weight;
        total.change.size += pass->change.size;
        total.change.time += pass->change.time;
    }
    print_row(&total);
}
