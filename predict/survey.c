#include "predict/survey.h"

#include "predict/counters.h"
#include "predict/evaluate.h"

#include <stdlib.h>

enum { FAR = 1000 };

static void add(union tally *sum, const union tally *part, int sign)
{
    for (size_t i = 0; i < sizeof sum->field / sizeof *sum->field; i++)
        sum->field[i] += sign * part->field[i];
}

static void note_writer(struct survey *survey, const struct statement *call, bool is_opaque)
{
    const struct graph *graph = survey->graph;
    for (int l = graph->blocks.items[call->block].loop; l != NONE;
         l = graph->loops.items[l].parent) {
        struct loop_survey *loop = &survey->loops[l];
        if (loop->writing_calls < MAX_WRITERS)
            loop->writers[loop->writing_calls] = (int)(call - survey->summary->statements.items);
        loop->writing_calls++;
        loop->opaque_calls += is_opaque;
    }
}

static void tally_call(struct survey *survey, const struct statement *call, union tally *tally)
{
    const struct summary *summary = survey->summary;
    const struct callee *callee = &summary->callees.items[call->index];
    if (callee->flags & CALLEE_WRITES)
        note_writer(survey, call, callee->flags & CALLEE_WRITES_ANYWHERE);
    if (callee->flags & CALLEE_CHEAP)
        return;
    enum topic topic = name_topic(callee->name);
    bool takes_string = false;
    for (int i = 0; i < call->operand_count; i++)
        takes_string |= summary->values.items[operand(summary, call, i)].form == FORM_STRING;
    tally->calls += !(callee->flags & CALLEE_HARMLESS);
    tally->strings += takes_string;
    tally->errors += topic == TOPIC_error;
    tally->upkeep += topic == TOPIC_grow || topic == TOPIC_allocate || topic == TOPIC_setup;
    tally->indirect += !!(callee->flags & CALLEE_INDIRECT);
    tally->recursion += !!(callee->flags & CALLEE_SELF);
    tally->cold += !!(callee->flags & CALLEE_COLD);
}

static void tally_block(struct survey *survey, int block)
{
    const struct summary *summary = survey->summary;
    union tally *tally = &survey->blocks[block].own;
    FOR_STATEMENTS (statement, summary, block) {
        for (int i = 0; i < statement->operand_count; i++)
            survey->values[operand(summary, statement, i)].uses++;
        switch (statement->operation) {
        case OP_PHI:
        case OP_CONVERT:
        case OP_EXPECT: continue;
        case OP_MARK:
            tally->gotos += statement->detail == MARK_GOTO;
            tally->continues += statement->detail == MARK_CONTINUE;
            tally->early_returns += statement->detail == MARK_EARLY_RETURN;
            continue;
        case OP_LOAD: tally->loads++; break;
        case OP_STORE:
            tally->stores++;
            ++*index_map_at(&survey->stores, statement->key | 1);
            break;
        case OP_CALL: tally_call(survey, statement, tally); break;
        case OP_BRANCH:
        case OP_SWITCH:
            tally->branches++;
            survey->values[value_root(summary, operand(summary, statement, 0), false)].tests++;
            break;
        case OP_MULTIPLY:
        case OP_SHIFT_LEFT:
        case OP_SHIFT_RIGHT:
            tally->arithmetic += summary->values.items[statement->result].bits < 64 ||
                                 summary->values.items[statement->result].sort == SORT_real;
            break;
        default: tally->arithmetic += summary->values.items[statement->result].sort == SORT_real;
        }
        tally->size++;
    }
}

static int common_dominator(const struct dominance *tree, int a, int b)
{
    while (tree->parent[a] != NONE && !dominates(tree, a, b))
        a = tree->parent[a];
    return a;
}

static void survey_loops(struct survey *survey)
{
    const struct graph *graph = survey->graph;
    for (int l = 0; l < graph->loops.count; l++) {
        const struct loop *loop = &graph->loops.items[l];
        int last = NONE;
        FOR_PREDS (e, graph, loop->header) {
            int source = edge_source(graph, e);
            if (loop_contains(graph, l, source))
                last =
                    last == NONE ? source : common_dominator(&survey->shape->before, last, source);
        }
        survey->loops[l].last_common_block = last == NONE ? loop->header : last;
        survey->loops[l].depth = 1 + (loop->parent == NONE ? 0 : survey->loops[loop->parent].depth);
        survey->blocks[loop->header].own.loops = 1;
        FOR_STATEMENTS (statement, survey->summary, loop->header)
            survey->loops[l].carries += statement->operation == OP_PHI;
    }
    FOR_BLOCKS (b, graph) {
        int l = graph->blocks.items[b].loop;
        if (l == NONE)
            continue;
        struct loop_survey *loop = &survey->loops[l];
        add(&loop->body, &survey->blocks[b].own, 1);
        FOR_SUCCS (e, graph, b) {
            int target = edge_target(graph, e);
            if (!survey->shape->is_arm[e] || loop_contains(graph, l, target) ||
                survey->shape->doomed[target])
                continue;
            loop->exits++;
            if (!dominates(&survey->shape->before, b, loop->last_common_block))
                continue;
            loop->counted |= branch_tests_counter(survey->shape, b);
            int trips = survey->blocks[b].trips = counter_trips_until(survey->shape, e);
            if (trips && (!loop->trips || trips < loop->trips))
                loop->trips = trips;
        }
    }
    for (int l = graph->loops.count - 1; l >= 0; l--)
        if (graph->loops.items[l].parent != NONE)
            add(&survey->loops[graph->loops.items[l].parent].body, &survey->loops[l].body, 1);
}

int survey_exits(const struct survey *survey, int e)
{
    const struct graph *graph = survey->graph;
    int exits = 0, l = graph->blocks.items[edge_source(graph, e)].loop;
    for (; l != NONE && exits < 4 && !loop_contains(graph, l, edge_target(graph, e)); exits++)
        l = graph->loops.items[l].parent;
    return exits;
}

static void survey_dominators(struct survey *survey)
{
    const struct graph *graph = survey->graph;
    const struct dominance *before = &survey->shape->before, *after = &survey->shape->after;
    survey->blocks[GRAPH_ENTRY].deciding_edge = NONE;
    for (int i = 1; i < before->count; i++) {
        int b = before->order[i], parent = before->parent[b];
        struct block_survey *block = &survey->blocks[b];
        const struct block_survey *above = &survey->blocks[parent];
        bool decided = above->own.branches && !dominates(after, b, parent);
        block->branches_before = above->branches_before + above->own.branches;
        block->nesting = above->nesting + decided;
        block->deciding_edge = decided ? NONE : above->deciding_edge;
        FOR_PREDS (e, graph, b)
            if (decided && edge_source(graph, e) == parent)
                block->deciding_edge = e;
        if (graph->blocks.items[b].loop == graph->blocks.items[parent].loop) {
            bool leaves = false;
            if (graph->blocks.items[parent].succ_count == 2)
                FOR_SUCCS (e, graph, parent)
                    leaves |= survey->shape->is_arm[e] && survey_exits(survey, e);
            block->exits_before = above->exits_before + leaves;
        }
    }
    for (int i = before->count - 1; i >= 0; i--) {
        struct block_survey *block = &survey->blocks[before->order[i]];
        add(&block->region, &block->own, 1);
        if (i > 0)
            add(&survey->blocks[before->parent[before->order[i]]].region, &block->region, 1);
    }
    for (int i = 1; i < after->count; i++) {
        struct block_survey *block = &survey->blocks[after->order[i]];
        block->onward = survey->blocks[after->parent[after->order[i]]].onward;
        add(&block->onward, &block->own, 1);
    }
}

/* What is returned after an edge, given what is returned after its target. */
static int returned_after_edge(const struct survey *survey, int e)
{
    int target = edge_target(survey->graph, e), value = survey->blocks[target].returned;
    const struct statement *phi = value == NONE ? NULL : defined_by(survey->summary, value, OP_PHI);
    if (phi && phi->block == target)
        return value_stripped(survey->summary, shape_phi_input(survey->shape, phi, e));
    return value;
}

/* Works backwards from the returns. One pass suffices, since a loop's exits say all there is. */
static void survey_returns(struct survey *survey)
{
    const struct graph *graph = survey->graph;
    const struct summary *summary = survey->summary;
    int *order = allocate_zeroed(graph->blocks.count, sizeof *order);
    FOR_BLOCKS (b, graph) {
        survey->blocks[b].returned = NONE;
        survey->blocks[b].return_distance = b == GRAPH_EXIT ? 0 : FAR;
    }
    for (int i = graph_order(graph, NULL, order) - 1; i >= 0; i--) {
        int b = order[i], arms = 0;
        struct block_survey *block = &survey->blocks[b];
        FOR_SUCCS (e, graph, b) {
            int target = edge_target(graph, e),
                value = survey->returned[e] = returned_after_edge(survey, e);
            if (!survey->shape->is_arm[e] || survey->shape->doomed[target])
                continue;
            int distance = block->own.size + survey->blocks[target].return_distance;
            if (distance < block->return_distance)
                block->return_distance = distance;
            if (arms++ == 0)
                block->returned = value;
            else if (value != block->returned && (value == NONE || block->returned == NONE ||
                                                  !values_alike(summary, value, block->returned)))
                block->returned = NONE;
        }
        const struct statement *last = ending(summary, b, OP_RETURN);
        if (last)
            block->returned = value_stripped(summary, operand(summary, last, 0));
    }
    free(order);
}

void survey_make(struct survey *survey, const struct shape *shape)
{
    const struct graph *graph = shape->graph;
    *survey = (struct survey){
        .shape = shape,
        .graph = graph,
        .summary = shape->summary,
        .blocks = allocate_zeroed(graph->blocks.count, sizeof *survey->blocks),
        .loops = allocate_zeroed(graph->loops.count, sizeof *survey->loops),
        .values = allocate_zeroed(shape->summary->values.count, sizeof *survey->values),
        .returned = allocate_zeroed(graph->edges.count, sizeof *survey->returned),
    };
    FOR_BLOCKS (b, graph)
        tally_block(survey, b);
    survey_loops(survey);
    survey_dominators(survey);
    survey_returns(survey);
}

void survey_free(struct survey *survey)
{
    free(survey->blocks);
    free(survey->loops);
    free(survey->values);
    free(survey->returned);
    index_map_free(&survey->stores);
}

union tally survey_path(const struct survey *survey, int e)
{
    const struct dominance *after = &survey->shape->after;
    int source = edge_source(survey->graph, e), target = edge_target(survey->graph, e);
    int l = survey->graph->blocks.items[source].loop, join = after->parent[source];
    union tally path = survey->blocks[target].onward;
    /* A path that stays in a loop ends where the next trip begins. */
    if (l != NONE && dominates(after, survey->graph->loops.items[l].header, target)) {
        int header = survey->graph->loops.items[l].header;
        join = dominates(after, header, join) ? join : header;
    }
    if (join != NONE && dominates(after, join, target))
        add(&path, &survey->blocks[join].onward, -1);
    return path;
}
