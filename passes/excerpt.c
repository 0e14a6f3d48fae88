#include "passes/excerpt.h"

#include "passes/host_lines.h"
#include "passes/report.h"

#include <stdlib.h>

/* Of one block's predecessors or successors, so that a switch does not fill the picture. */
enum { NEIGHBOURS = 3 };
enum { LONGEST_ANCESTRY = 32 };

static void keep_first(void *context, struct position position, uintptr_t copy)
{
    struct position *first = context;
    (void)copy;
    if (!first->file)
        *first = position;
}

static struct position own_position(const struct graph *graph, int block)
{
    struct position position = {0};
    host->lines->list_lines(graph->blocks.items[block].number, keep_first, &position);
    return position;
}

struct position excerpt_position(const struct graph *graph, int block)
{
    struct position position = own_position(graph, block);
    FOR_SUCCS (e, graph, block)
        position = position.file ? position : own_position(graph, edge_target(graph, e));
    FOR_PREDS (e, graph, block)
        position = position.file ? position : own_position(graph, edge_source(graph, e));
    return position.file ? position : host->function_position();
}

static int place_of(const struct excerpt *excerpt, int block)
{
    for (int i = 0; i < excerpt->block_count; i++)
        if (excerpt->blocks[i].index == block)
            return i;
    return NONE;
}

static void choose(struct excerpt *excerpt, int block)
{
    if (block != NONE && excerpt->block_count < EXCERPT_BLOCKS && place_of(excerpt, block) == NONE)
        excerpt->blocks[excerpt->block_count++] =
            (struct excerpt_block){.index = block, .origin = NONE};
}

/* The busiest first. */
static void choose_neighbours(struct excerpt *excerpt, const struct graph *graph, int block,
                              bool preds)
{
    const struct block *own = &graph->blocks.items[block];
    for (int round = 0; round < NEIGHBOURS; round++) {
        int best = NONE;
        double most = -1;
        for (int i = 0; i < (preds ? own->pred_count : own->succ_count); i++) {
            int e = preds ? graph->preds.items[own->first_pred + i] : own->first_succ + i;
            int other = preds ? edge_source(graph, e) : edge_target(graph, e);
            double count = count_to_double(edge_count(graph, e));
            if (count > most && place_of(excerpt, other) == NONE) {
                best = other;
                most = count;
            }
        }
        choose(excerpt, best);
    }
}

static int origin_of(const struct lineage *lineage, int block)
{
    const struct descent *descent = &lineage->descents[block];
    return descent->piece_count ? lineage->pieces.items[descent->first_piece].origin
                                : descent->tail;
}

/* A count is most often wrong because it was not shared out between a block and its copies. */
static void choose_twins(struct excerpt *excerpt, const struct lineage *lineage, int block)
{
    int origin = origin_of(lineage, block);
    if (origin != NONE && lineage->fates[origin].copied)
        for (int p = 0, twins = 0; p < lineage->pieces.count && twins < NEIGHBOURS; p++)
            if (lineage->pieces.items[p].origin == origin) {
                choose(excerpt, lineage->pieces.items[p].block);
                twins++;
            }
}

/* Follows the busiest way into a block that the pass made, back to one that was there before, such
   as the switch that it is a part of. Gives that one or NONE, and chooses the nearest too. */
static int choose_ancestry(struct excerpt *excerpt, const struct graph *graph,
                           const struct lineage *lineage, int block)
{
    for (int steps = 0; block != NONE && steps < LONGEST_ANCESTRY; steps++) {
        if (steps <= NEIGHBOURS)
            choose(excerpt, block);
        if (origin_of(lineage, block) != NONE)
            return block;
        int busiest = NONE;
        FOR_PREDS (e, graph, block)
            if (busiest == NONE ||
                count_to_double(edge_count(graph, e)) > count_to_double(edge_count(graph, busiest)))
                busiest = e;
        block = busiest == NONE ? NONE : edge_source(graph, busiest);
    }
    return NONE;
}

/* Gives the ancestor of the first new block, or NONE. */
static int choose_later(struct excerpt *later, const struct graph *after,
                        const struct lineage *lineage, int block)
{
    choose(later, block);
    choose_neighbours(later, after, block, true);
    int near = later->block_count;
    for (int i = 0; i < near; i++)
        choose_twins(later, lineage, later->blocks[i].index);
    int ancestor = NONE;
    for (int i = 0; i < near && ancestor == NONE; i++)
        if (origin_of(lineage, later->blocks[i].index) == NONE)
            ancestor = choose_ancestry(later, after, lineage, later->blocks[i].index);
    choose_neighbours(later, after, block, false);
    for (int i = 1; i < near; i++)
        choose_neighbours(later, after, later->blocks[i].index, false);
    for (int i = 1; i < near; i++)
        choose_neighbours(later, after, later->blocks[i].index, true);
    return ancestor;
}

/* What the later blocks came from, and then the blocks beside those that the pass removed. */
static void choose_earlier(struct excerpt *earlier, const struct excerpt *later,
                           const struct graph *before, const struct lineage *lineage)
{
    for (int i = 0; i < later->block_count; i++)
        choose(earlier, origin_of(lineage, later->blocks[i].index));
    for (int i = 0; i < later->block_count; i++)
        choose(earlier, lineage->descents[later->blocks[i].index].tail);
    bool *heads_block = allocate_zeroed(before->blocks.count, sizeof *heads_block);
    for (int p = 0; p < lineage->pieces.count; p++)
        heads_block[origin_of(lineage, lineage->pieces.items[p].block)] = true;
    for (int i = 0; i < earlier->block_count; i++)
        FOR_PREDS (e, before, earlier->blocks[i].index)
            if (!heads_block[edge_source(before, e)])
                choose(earlier, edge_source(before, e));
    free(heads_block);
}

void excerpt_update(struct excerpt *excerpt, const struct graph *graph)
{
    excerpt->edge_count = 0;
    for (int i = 0; i < excerpt->block_count; i++) {
        struct excerpt_block *kept = &excerpt->blocks[i];
        const struct block *block = &graph->blocks.items[kept->index];
        kept->number = block->number;
        kept->count = count_known(block->count) ? count_to_double(block->count) : -1;
        kept->comes = kept->goes = kept->faults = 0;
        FOR_PREDS (e, graph, kept->index)
            if (place_of(excerpt, edge_source(graph, e)) == NONE)
                kept->comes += count_to_double(edge_count(graph, e));
    }
    for (int i = 0; i < excerpt->block_count; i++)
        FOR_SUCCS (e, graph, excerpt->blocks[i].index) {
            int target = place_of(excerpt, edge_target(graph, e));
            struct probability probability = graph->edges.items[e].probability;
            if (target != NONE && excerpt->edge_count < EXCERPT_EDGES) {
                excerpt->edges[excerpt->edge_count++] =
                    (struct excerpt_edge){i, target, probability};
                continue;
            }
            excerpt->blocks[i].goes += probability_to_double(probability);
            if (target != NONE)
                excerpt->blocks[target].comes += count_to_double(edge_count(graph, e));
        }
}

void excerpt_cut(struct excerpt *earlier, struct excerpt *later, const struct graph *before,
                 const struct graph *after, const struct lineage *lineage, int block)
{
    earlier->block_count = later->block_count = 0;
    int ancestor = choose_later(later, after, lineage, block);
    if (ancestor != NONE)
        choose(earlier, lineage->descents[ancestor].tail);
    choose_earlier(earlier, later, before, lineage);
    excerpt_update(earlier, before);
    excerpt_update(later, after);
    for (int i = 0; i < later->block_count; i++) {
        struct excerpt_block *kept = &later->blocks[i];
        int origin = origin_of(lineage, kept->index), place = place_of(earlier, origin);
        kept->line = own_position(after, kept->index).line;
        kept->origin = origin == NONE ? NONE : before->blocks.items[origin].number;
        if (place != NONE && !earlier->blocks[place].line)
            earlier->blocks[place].line = kept->line;
    }
}

void excerpt_mark(struct excerpt *excerpt, const struct findings *findings)
{
    for (int i = 0; i < findings->all.count; i++) {
        int place = place_of(excerpt, findings->all.items[i].block);
        if (place != NONE)
            excerpt->blocks[place].faults |= 1U << findings->all.items[i].fault;
    }
}

static json_t *block_record(const struct excerpt_block *block, double scale)
{
    json_t *record = json_pack("[i,i,i,o,o,o]", block->number, block->origin, block->line,
                               block->count < 0 ? json_null() : report_number(block->count / scale),
                               report_number(block->comes / scale), report_number(block->goes));
    for (int fault = 0; fault < FAULT_COUNT; fault++)
        if (block->faults & 1U << fault)
            json_array_append_new(record, json_string(fault_headings[fault]));
    return record;
}

json_t *excerpt_record(const struct excerpt *excerpt, double scale)
{
    json_t *blocks = json_array(), *edges = json_array();
    for (int i = 0; i < excerpt->block_count; i++)
        json_array_append_new(blocks, block_record(&excerpt->blocks[i], scale));
    for (const struct excerpt_edge *edge = excerpt->edges;
         edge < excerpt->edges + excerpt->edge_count; edge++)
        json_array_append_new(
            edges, json_pack("[i,i,o]", edge->source, edge->target,
                             probability_known(edge->probability)
                                 ? report_number(probability_to_double(edge->probability))
                                 : json_null()));
    return json_pack("{s:o,s:o}", "blocks", blocks, "edges", edges);
}
