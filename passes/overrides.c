/* The compiler's predicates have no hook, so their inputs are changed: a function's options and
   frequency, and for anything smaller its profile. */
#include "passes/overrides.h"

#include "passes/cold_loops.h"
#include "passes/estimate.h"
#include "passes/options.h"
#include "passes/sizes.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* A function has been met whose level must be kept up. */
static bool any_held;

enum size_level overrides_level(const char *mark)
{
    int level = LEVEL_MAX;
    while (level && strncmp(mark, size_level_name(level), strlen(size_level_name(level))) != 0)
        level--;
    return level;
}

/* The compiler works a function's frequency out anew in several passes. */
static void hold_frequency(const struct standing *standing, enum size_level level)
{
    if (level == LEVEL_BALANCED ? !standing->unlikely
                                : level == LEVEL_NO && (standing->unlikely || standing->runs_once))
        host->sizes->set_unlikely(level == LEVEL_BALANCED);
}

/* Before inlining, an unlikely function would make its callers cold, and counts would not last. */
static void take_hold(struct steering steering, enum size_level level)
{
    struct standing standing = host->sizes->standing(NULL);
    bool is_cold_by_count =
        level == LEVEL_NO && sizes_was_trained(steering.graph) && !standing.is_hot;
    if (level != LEVEL_MAX && (count_is_never(standing.count) || is_cold_by_count))
        steer_to_local(steering);
    hold_frequency(&standing, level);
    any_held |= level != LEVEL_MAX;
}

static const char *set_function(struct steering steering, enum size_level level, const char *by,
                                bool just_inlined)
{
    struct standing standing = host->sizes->standing(NULL);
    const char *obstacle = steer_obstacle(steering.graph);
    if (obstacle)
        return obstacle;
    if (standing.in_rtl || (standing.inlined && !just_inlined))
        return "passes have relied on the function's level since ODDS_INLINED";
    char *mark = format_text("%s by %s", size_level_name(level), by);
    host->sizes->mark(mark);
    free(mark);
    if (standing.for_size != (level == LEVEL_MAX))
        host->sizes->set_for_size(level == LEVEL_MAX);
    if (standing.inlined)
        take_hold(steering, level);
    else if (level == LEVEL_NO)
        hold_frequency(&standing, level);
    return NULL;
}

const char *overrides_set(struct steering steering, enum size_scope scope, int index,
                          enum size_level level, const char *by, bool just_inlined)
{
    if (scope == SCOPE_FUNCTION)
        return set_function(steering, level, by, just_inlined);
    if (scope == SCOPE_INSTRUCTION && (index == NONE || level == LEVEL_MAX))
        return index == NONE ? "an instruction follows its block; name that"
                             : "GCC gives an instruction the level max only with its function";
    return steer_level(steering, scope, index, level);
}

/* Later lines win. */
static const struct size_rule *find_rule(bool of_loops)
{
    const struct predictor *predictor = estimate_predictor();
    if (!predictor->sizes.count || options.observe)
        return NULL;
    const struct size_rule *found = NULL;
    char *name = host->function_name();
    for (int i = 0; i < predictor->sizes.count; i++) {
        const struct size_rule *rule = &predictor->sizes.items[i];
        if (rule->of_loops == of_loops && (fnmatch(rule->pattern, name, 0) == 0 ||
                                           fnmatch(rule->pattern, host->function_symbol(), 0) == 0))
            found = rule;
    }
    free(name);
    return found;
}

static void apply_rule(struct steering steering, const struct size_rule *rule,
                       enum size_scope scope, int index)
{
    char *by = format_text("%s:%d", basename(options.rules), rule->line);
    const char *obstacle = overrides_set(steering, scope, index, rule->level, by, true);
    if (obstacle) {
        char *text = format_text("%s cannot set this %s to %s: %s", by,
                                 scope == SCOPE_FUNCTION ? "function" : "loop",
                                 size_level_name(rule->level), obstacle);
        uint64_t *loops = cold_loops_locate(steering.graph);
        host->warn(scope == SCOPE_FUNCTION ? host->sizes->standing(NULL).location : loops[index],
                   false, text);
        free(loops);
        free(text);
    }
    free(by);
}

static struct steering read_afresh(struct watched *function)
{
    static struct graph graph;
    host->read_graph(&graph);
    return (struct steering){function, &graph};
}

void overrides_estimated(struct watched *function)
{
    const struct size_rule *rule = find_rule(false);
    steer_allow();
    if (rule)
        apply_rule(read_afresh(function), rule, SCOPE_FUNCTION, NONE);
}

static void set_loops(struct steering steering, const struct size_rule *rule)
{
    if (steering.graph->loops.count &&
        rule->level < host->sizes->level(steering.graph, SCOPE_FUNCTION, NONE))
        apply_rule(steering, rule, SCOPE_FUNCTION, NONE);
    for (int l = 0; l < steering.graph->loops.count; l++)
        if (rule->level == LEVEL_NO || steering.graph->loops.items[l].parent == NONE)
            apply_rule(steering, rule, rule->level == LEVEL_NO ? SCOPE_LOOP : SCOPE_NEST, l);
}

void overrides_after_inlining(struct watched *function)
{
    const char *mark = host->sizes->standing(NULL).mark;
    const struct size_rule *rule;
    steer_allow();
    if (mark && !options.observe)
        take_hold(read_afresh(function), overrides_level(mark));
    /* The rules may have been given only to the link. */
    else if ((rule = find_rule(false)))
        apply_rule(read_afresh(function), rule, SCOPE_FUNCTION, NONE);
    if ((rule = find_rule(true)))
        set_loops(read_afresh(function), rule);
}

void overrides_hold(void)
{
    if (!any_held)
        return;
    struct standing standing = host->sizes->standing(NULL);
    if (standing.mark && standing.inlined)
        hold_frequency(&standing, overrides_level(standing.mark));
}
