#include "passes/samples.h"

#include "passes/check.h"
#include "passes/estimate.h"
#include "passes/options.h"
#include "profile/reconcile.h"

#include <stdlib.h>
#include <string.h>

/* GCC 16 multiplies all samples by a factor that it keeps to itself. This is the greatest common
   divisor of the counts so far. */
static uint64_t unit;

bool samples_come_from(int pass)
{
    return strcmp(pipeline_pass(pass)->name, "ipa-afdo") == 0;
}

/* Where a block has no samples, GCC 16 puts a scaled guess. */
static uint64_t sampled_count(const struct graph *graph, int block)
{
    struct count count = graph->blocks.items[block].count;
    return block != GRAPH_EXIT && count_known(count) && count.quality == QUALITY_SAMPLED
               ? count.value
               : 0;
}

/* Returns whether there are any. */
static bool note_samples(const struct graph *graph)
{
    bool any = false;
    FOR_BLOCKS (b, graph)
        for (uint64_t rest = sampled_count(graph, b), next; rest; unit = rest, rest = next) {
            next = unit % rest;
            any = true;
        }
    return any;
}

static bool block_has_code(const struct summary *summary, int block)
{
    FOR_STATEMENTS (s, summary, block)
        if (s->operation != OP_PHI && s->operation != OP_MARK && s->operation != OP_RETURN)
            return true;
    return false;
}

/* A branch that was inlined for its samples has only GCC's guess, unless samples replaced that. */
static void predict_block(const struct watched *function, int block, double *prediction)
{
    const struct graph *graph = &function->graph;
    const struct branch *branch = options_predicts() ? watched_prediction(function, block) : NULL;
    const struct arm *arm = branch ? branch_arms(&function->branches, branch) : NULL;
    double sum = 0;
    FOR_SUCCS (e, graph, block) {
        struct probability present = graph->edges.items[e].probability;
        if (!edge_is_ordinary(graph, e))
            continue;
        if (arm)
            prediction[e] = arm++->probability;
        else if (probability_known(present) && present.quality != QUALITY_SAMPLED)
            prediction[e] = probability_to_double(present);
        else
            prediction[e] = 1.0 / graph->blocks.items[block].succ_count;
        if (probability_is_never(present))
            prediction[e] = 0;
        sum += prediction[e];
    }
    FOR_SUCCS (e, graph, block)
        prediction[e] /= sum > 0 ? sum : 1;
}

static void mend(struct watched *function)
{
    struct graph *graph = &function->graph;
    const struct summary *summary = estimate_read_summary(graph);
    double *samples = allocate_zeroed(graph->blocks.count, sizeof *samples);
    bool *has_code = allocate_zeroed(graph->blocks.count, sizeof *has_code);
    double *prediction = allocate_zeroed(graph->edges.count, sizeof *prediction);
    FOR_BLOCKS (b, graph) {
        has_code[b] = block_has_code(summary, b);
        /* What an empty block shows is GCC's own arithmetic on its neighbours. */
        if (has_code[b] || b == GRAPH_ENTRY)
            samples[b] = (double)sampled_count(graph, b) / (double)unit;
        predict_block(function, b, prediction);
    }
    reconcile(graph, &(struct sampling){samples, has_code, prediction, (double)unit});
    watched_store(function);
    /* Gaps that looked like calls which did not return were noise. */
    if (function->tags)
        FOR_BLOCKS (b, graph)
            function->tags[b].excused = false;
    free(prediction);
    free(has_code);
    free(samples);
}

void samples_mend(struct watched *function, int pass)
{
    if (!samples_come_from(pass))
        return;
    bool sampled = note_samples(&function->graph);
    if (options_repairs()) {
        if (sampled)
            mend(function);
        check_after_pass(function, pass, RESPONSE_REPAIR);
    } else if (sampled && !graph_is_measured(&function->graph)) {
        /* With no samples at its entry the function looks unmeasured, and predictions would
           replace the samples that it has. */
        estimate_forget(function);
    }
}
