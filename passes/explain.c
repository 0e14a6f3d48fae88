#include "passes/explain.h"

#include "passes/host.h"

#include <stdlib.h>

/* A wider switch goes on over more lines. */
enum { ARMS_PER_LINE = 8 };

static void say(enum message kind, int block, char *text)
{
    host->say(kind, block, text);
    free(text);
}

static char *arm_name(const struct graph *graph, const struct arm *arm)
{
    const char *label = arm->facts.relation == RELATION_default ? "default "
                        : arm->facts.relation == RELATION_case  ? ""
                        : arm->facts.is_true                    ? "true "
                                                                : "false ";
    return format_text("%sbb %d", label, graph->blocks.items[edge_target(graph, arm->edge)].number);
}

void explain_branch(const struct graph *graph, const struct predictor *predictor,
                    const struct branch *branch, const struct arm *arms,
                    const struct reasons *reasons)
{
    int block = graph->blocks.items[branch->block].number;
    char *line = format_text("branch in bb %d, by %s:", block, reasons_summary(predictor, reasons));
    for (int i = 0; i < branch->facts.arms; i++) {
        char *name = arm_name(graph, &arms[i]);
        if (i && i % ARMS_PER_LINE == 0) {
            say(MESSAGE_DECISION, block, line);
            line = format_text(" ");
        }
        append_text(&line, "%s %s %.2f%%", i % ARMS_PER_LINE ? "," : "", name,
                    100 * arms[i].probability);
        free(name);
    }
    say(MESSAGE_DECISION, block, line);
    for (int i = 0; i < reasons->firings.count; i++) {
        const struct firing *firing = &reasons->firings.items[i];
        const struct heuristic *heuristic = &predictor->rules.items[firing->rule].heuristic;
        const char *outcome = !firing->heeded ? "overruled by a first match"
                              : heuristic->combination == COMBINE_FIRST ? "wins as the first match"
                                                                        : "combined";
        char *name = arm_name(graph, &arms[firing->arm]);
        say(MESSAGE_DETAIL, block,
            format_text("  %s gives %s %.2f%%: %s", heuristic->name, name,
                        100 * firing->probability, outcome));
        free(name);
    }
}
