#include "passes/pipeline.h"

#include "passes/options.h"
#include "passes/trail.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static ARRAY(struct pass) passes;

static const struct {
    const char *name;
    enum role role;
} roles[] = {
    {"tree-einline", ROLE_INLINES_EARLY},      {"ipa-inline", ROLE_INLINES},
    {"tree-profile_estimate", ROLE_ESTIMATES}, {"ipa-profile", ROLE_READS_FEEDBACK},
    {"ipa-afdo", ROLE_READS_FEEDBACK},         {"rtl-expand", ROLE_EXPANDS},
    {"tree-ch1", ROLE_COPIES_HEADERS},         {"tree-ch2", ROLE_COPIES_HEADERS},
    {"tree-ch_vect", ROLE_COPIES_HEADERS},     {"*new-body", ROLE_CREATES},
    {"tree-cunroll", ROLE_RESHAPES_LOOPS},     {"tree-cunrolli", ROLE_RESHAPES_LOOPS},
    {"tree-graphite", ROLE_RESHAPES_LOOPS},    {"tree-ifcvt", ROLE_RESHAPES_LOOPS},
    {"tree-ivcanon", ROLE_RESHAPES_LOOPS},     {"tree-ldist", ROLE_RESHAPES_LOOPS},
    {"tree-unrolljam", ROLE_RESHAPES_LOOPS},   {"tree-vect", ROLE_RESHAPES_LOOPS},
};

/* By how a name starts, since most of these run several times. */
static const struct {
    const char *stem;
    unsigned habits;
} habits[] = {
    {"tree-phiopt", HABIT_COMBINES | HABIT_SELECTS},
    {"rtl-ce", HABIT_COMBINES | HABIT_SELECTS},
    {"tree-ifcvt", HABIT_COMBINES},
    {"tree-ifcombine", HABIT_COMBINES},
    {"tree-reassoc", HABIT_COMBINES},
    {"tree-iftoswitch", HABIT_COMBINES},
    {"tree-switchconv", HABIT_COMBINES},
    {"tree-pre", HABIT_MERGES_TWINS},
    {"rtl-jump2", HABIT_MERGES_TWINS},
    {"tree-ldist", HABIT_RECOUNTS_LOOPS},
    {"tree-lsplit", HABIT_RECOUNTS_LOOPS},
    {"tree-unrolljam", HABIT_RECOUNTS_LOOPS},
    {"tree-vect", HABIT_RECOUNTS_LOOPS},
    {"tree-pcom", HABIT_RECOUNTS_LOOPS},
    {"rtl-loop2_unroll", HABIT_RECOUNTS_LOOPS},
};

static void add(const char *name)
{
    struct pass *pass = ARRAY_ADD(passes);
    const char *short_name = strchr(name, '-');
    *pass = (struct pass){.name = name};
    pass->reported = !options.pass.patterns.count || globs_match(&options.pass, name) ||
                     (short_name && globs_match(&options.pass, short_name + 1));
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++)
        if (strcmp(roles[i].name, name) == 0)
            pass->role = roles[i].role;
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++)
        if (name[0] == habits[i].stem[0] &&
            strncmp(habits[i].stem, name, strlen(habits[i].stem)) == 0)
            pass->habits = habits[i].habits;
}

int pipeline_add(const char *name)
{
    if (!passes.count)
        add("*new-body");
    add(name);
    return passes.count - 1;
}

struct pass *pipeline_pass(int number)
{
    return &passes.items[number];
}

static long total_found(const struct pass *pass)
{
    long total = 0;
    for (int fault = 0; fault < FAULT_COUNT; fault++)
        total += pass->found[fault];
    return total;
}

int pipeline_length(void)
{
    return passes.count;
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
    for (int i = 0; i < passes.count; i++) {
        const struct pass *pass = &passes.items[i];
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
