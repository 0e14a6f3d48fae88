/* Facts about the loop, the block and the function that a branch lies in. */
#include "predict/extract.h"
#include "predict/texts.h"

#include <math.h>

static void extract_loop(const struct survey *survey, int b, struct branch_facts *facts)
{
    int l = survey->graph->blocks.items[b].loop;
    if (l == NONE)
        return;
    const struct loop *loop = &survey->graph->loops.items[l];
    const struct loop_survey *found = &survey->loops[l];
    facts->loop_depth = found->depth;
    facts->loop_exits = found->exits;
    facts->loop_exits_before = survey->blocks[b].exits_before;
    facts->loop_is_counted = found->counted;
    facts->loop_size = found->body.size;
    facts->loop_calls = found->body.calls;
    facts->loop_writing_calls = found->writing_calls;
    facts->loop_opaque_calls = found->opaque_calls;
    facts->loop_stores = found->body.stores;
    facts->loop_loads = found->body.loads;
    facts->loop_branches = found->body.branches;
    facts->loop_arithmetic = found->body.arithmetic;
    facts->loop_carries = found->carries;
    facts->loop_is_guarded = true;
    if (survey->graph->blocks.items[loop->header].succ_count == 2)
        FOR_SUCCS (e, survey->graph, loop->header)
            facts->loop_is_guarded &=
                loop_contains(survey->graph, l, edge_target(survey->graph, e));
    facts->loop_inner_loops = loop->last_inner - l;
    facts->loop_recurses = found->body.recursion > 0;
    facts->loop_trips = (int)fmin(found->trips && found->trips < MAX_PREDICTED_TRIPS
                                      ? found->trips
                                      : fmax(found->trips, loop->expected_trips),
                                  MILLION);
    facts->loop_max_trips = (int)fmin(loop->likely_max_trips, MILLION);
    facts->is_header = loop->header == b;
    facts->every_trip = dominates(&survey->shape->before, b, found->last_common_block);
}

void extract_place(const struct subject *subject, struct branch_facts *facts)
{
    const struct survey *survey = subject->survey;
    const struct summary *summary = survey->summary;
    const struct block_survey *block = &survey->blocks[subject->block];
    extract_loop(survey, subject->block, facts);
    facts->block_size = block->own.size;
    facts->block_calls = block->own.calls;
    facts->block_stores = block->own.stores;
    facts->block_preds = survey->graph->blocks.items[subject->block].pred_count;
    facts->branches_before = block->branches_before;
    facts->nesting = block->nesting;
    facts->entered_by = block->deciding_edge == NONE
                            ? RELATION_default
                            : edge_relation(survey->graph, summary, block->deciding_edge);
    double frequency = block_frequency(survey->graph, subject->block);
    facts->gcc_frequency = ilogb(fmax(frequency * frequency, 1e-9));
    facts->is_doomed = survey->shape->doomed[subject->block];
    facts->function_name = subject->with_texts ? text_number(summary->function.name) : 0;
    facts->function_topic = name_topic(summary->function.name);
    facts->function_size = survey->blocks[GRAPH_ENTRY].region.size;
    facts->function_loops = survey->graph->loops.count;
    facts->function_calls = survey->blocks[GRAPH_ENTRY].region.calls;
    facts->function_arithmetic = survey->blocks[GRAPH_ENTRY].region.arithmetic;
    facts->function_parameters = summary->parameter_count;
    facts->function_type = summary->return_sort;
    facts->function_is_private = !!(summary->function.flags & CALLEE_PRIVATE);
    facts->function_is_inline = !!(summary->function.flags & CALLEE_INLINE);
    facts->function_runs_once = !!(summary->function.flags & CALLEE_RUNS_ONCE);
}
