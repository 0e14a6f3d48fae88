#include "passes/verify.h"

#include "passes/host.h"
#include "predict/facts.h"
#include "profile/balance.h"
#include "profile/index_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Below this, rounding decides a loop's trips. */
enum { LEAST_LOOP_INFLOW = 50 };
/* A larger bound only reflects a counter's type. */
enum { LARGEST_USEFUL_BOUND = 1000 };

#define AS_HEADING(name, heading, wording) heading,
const char *const fault_headings[FAULT_COUNT] = {FAULTS(AS_HEADING)};

static void find(struct findings *findings, const struct graph *graph, enum fault fault, int block,
                 double found, double expected, double executions)
{
    double entry = count_to_double(graph->blocks.items[GRAPH_ENTRY].count);
    double weight = graph_is_measured(graph) ? executions : executions / fmax(entry, 1);
    *ARRAY_ADD(findings->all) = (struct finding){fault, block, found, expected, weight};
}

static void verify_block(const struct graph *graph, int b, double inflow, struct findings *findings)
{
    const struct block *block = &graph->blocks.items[b];
    double count = count_to_double(block->count);
    /* Raw integers, because a sum of probabilities saturates at 1. */
    uint64_t sum = 0;
    int unknown = !count_known(block->count);
    bool goes_on = false;
    FOR_SUCCS (e, graph, b) {
        struct probability probability = graph->edges.items[e].probability;
        goes_on |= edge_is_ordinary(graph, e);
        if (probability_known(probability))
            sum += probability.value;
        else
            unknown += edge_is_ordinary(graph, e);
    }
    if (unknown)
        find(findings, graph, FAULT_UNINITIALIZED, b, unknown, 1 + block->succ_count,
             inflow >= 0 ? fmax(count, inflow) : count);
    else if (goes_on &&
             (sum > PROBABILITY_ONE + PROBABILITY_ONE / 100 ||
              sum < PROBABILITY_ONE - PROBABILITY_ONE / 100) &&
             !(block_is_dead_end(graph, b) && b != GRAPH_ENTRY && host->may_stop(block->number)))
        find(findings, graph, FAULT_OUTGOING, b, 100.0 * sum / PROBABILITY_ONE, 100,
             count * fabs((double)sum / PROBABILITY_ONE - 1));
    if (b != GRAPH_ENTRY && count_known(block->count) && inflow >= 0 &&
        counts_differ(inflow, count))
        find(findings, graph, FAULT_INCOMING, b, inflow, count, fabs(inflow - count));
    if (block->flags & BLOCK_MISPLACED && count > 0)
        find(findings, graph, FAULT_COLD_SECTION, b, count, 0, count);
}

double loop_trips_counted(const struct graph *graph, int loop)
{
    double inflow = count_to_double(loop_inflow(graph, loop));
    return inflow < LEAST_LOOP_INFLOW
               ? 0
               : count_to_double(graph->blocks.items[graph->loops.items[loop].header].count) /
                     inflow;
}

double loop_trips_demanded(const struct graph *graph, int l, double trips)
{
    const struct loop *loop = &graph->loops.items[l];
    double expected = loop->expected_trips;
    if (expected > 0) {
        /* A guess is not made to show very many trips. */
        double shown = graph_is_measured(graph) ? expected : fmin(expected, MAX_PREDICTED_TRIPS);
        if (trips > 2 * expected || trips < shown / 2)
            return loop->max_trips > 0 ? fmin(shown, loop->max_trips) : shown;
    }
    return loop->max_trips > 0 && trips > 1.1 * loop->max_trips + 0.1 ? loop->max_trips : 0;
}

/* The first and the last loop that a loop's edges lead to. */
struct reach {
    int first, last;
};

static void extend(struct reach *reach, struct reach more)
{
    reach->first = more.first < reach->first ? more.first : reach->first;
    reach->last = more.last > reach->last ? more.last : reach->last;
}

/* Marks the loops that have an exit which can be taken. The rest end in cold code or in a call, and
   their counts say nothing of their trips. */
static bool *find_loops_with_exits(const struct graph *graph)
{
    bool *has_exit = allocate_zeroed(graph->loops.count, sizeof *has_exit);
    struct reach *reach = reallocate(NULL, graph->loops.count, sizeof *reach);
    for (int l = 0; l < graph->loops.count; l++)
        reach[l] = (struct reach){l, l};
    FOR_EDGES (e, graph) {
        int from = graph->blocks.items[edge_source(graph, e)].loop,
            to = graph->blocks.items[edge_target(graph, e)].loop;
        if (from != NONE && !probability_is_never(graph->edges.items[e].probability) &&
            edge_is_ordinary(graph, e))
            extend(&reach[from], (struct reach){to, to});
    }
    for (int l = graph->loops.count - 1; l >= 0; l--) {
        const struct loop *loop = &graph->loops.items[l];
        has_exit[l] = reach[l].first < l || reach[l].last > loop->last_inner;
        if (loop->parent != NONE)
            extend(&reach[loop->parent], reach[l]);
    }
    free(reach);
    return has_exit;
}

static void verify_loops(const struct graph *graph, struct findings *findings)
{
    bool *has_exit = NULL;
    for (int l = 0; l < graph->loops.count; l++) {
        const struct loop *loop = &graph->loops.items[l];
        double header = count_to_double(graph->blocks.items[loop->header].count);
        if (loop->max_trips > 0 && loop->expected_trips > loop->max_trips)
            find(findings, graph, FAULT_ESTIMATE, loop->header, loop->expected_trips,
                 loop->max_trips, header);
        double trips = loop_trips_counted(graph, l),
               demanded = trips > 0 ? loop_trips_demanded(graph, l, trips) : 0;
        if (demanded <= 0)
            continue;
        if (!has_exit)
            has_exit = find_loops_with_exits(graph);
        if (has_exit[l])
            find(findings, graph, FAULT_TRIPS, loop->header, trips, demanded,
                 header * fabs(1 - demanded / trips));
    }
    free(has_exit);
}

static void verify_mirror(const struct graph *graph, const struct mirror *mirror,
                          struct findings *findings)
{
    if (mirror->kind == MIRROR_NOTE) {
        struct probability real = graph->edges.items[mirror->index].probability;
        int block = edge_source(graph, mirror->index);
        /* GCC demands that the qualities agree too. */
        if (probability_known(real) &&
            (probability_compare(mirror->probability, real) != ORDER_EQUAL ||
             mirror->probability.quality != real.quality))
            find(findings, graph, FAULT_NOTE, block,
                 100 * probability_to_double(mirror->probability),
                 100 * probability_to_double(real),
                 count_to_double(graph->blocks.items[block].count));
        return;
    }
    struct count real = graph->blocks.items[mirror->index].count;
    double found = count_to_double(mirror->count), expected = count_to_double(real);
    if (count_compare(mirror->count, real) != ORDER_UNKNOWN && counts_differ(found, expected))
        find(findings, graph, FAULT_CALL, mirror->index, found, expected, fabs(found - expected));
}

/* Negative if an input is unknown. That is reported where it is, and leaves nothing to compare. */
static double inflow_of(const struct graph *graph, int block)
{
    double inflow = 0;
    FOR_PREDS (e, graph, block) {
        const struct edge *edge = &graph->edges.items[e];
        struct count source = graph->blocks.items[edge->source].count;
        if (count_known(source) && probability_known(edge->probability))
            inflow += count_to_double(source) * edge->probability.value;
        else if (edge_is_ordinary(graph, e))
            return -1;
    }
    return inflow / PROBABILITY_ONE;
}

/* Nearly every block is sound, and pushing each count along its edges is the quickest way to tell.
   Read as signed, an unknown number is -1. */
static void verify_blocks(const struct graph *graph, struct findings *findings)
{
    static ARRAY(struct totals {
        double inflow, count;
        uint64_t outgoing;
    }) by_block;
    const struct block *blocks = graph->blocks.items;
    const struct edge *edge = graph->edges.items;
    int block_count = graph->blocks.count;
    ARRAY_RESIZE(by_block, block_count);
    struct totals *totals = memset(by_block.items, 0, block_count * sizeof *totals);
    for (int b = 0; b < block_count; b++) {
        double count = (double)(int64_t)blocks[b].count.value;
        uint64_t outgoing = 0;
        for (const struct edge *end = edge + blocks[b].succ_count; edge < end; edge++) {
            outgoing += edge->probability.value;
            totals[edge->target].inflow += count * (int32_t)edge->probability.value;
        }
        totals[b].count = count;
        totals[b].outgoing = outgoing;
    }
    totals[GRAPH_ENTRY].inflow = totals[GRAPH_ENTRY].count * PROBABILITY_ONE;
    for (int b = 0; b < block_count; b++)
        if ((totals[b].outgoing != PROBABILITY_ONE || blocks[b].flags || totals[b].count < 0 ||
             counts_differ(totals[b].inflow / PROBABILITY_ONE, totals[b].count)) &&
            b != GRAPH_EXIT)
            verify_block(graph, b, inflow_of(graph, b), findings);
}

void verify_graph(const struct graph *graph, struct findings *findings)
{
    findings->all.count = 0;
    verify_blocks(graph, findings);
    if (!graph->loops_stale)
        verify_loops(graph, findings);
    for (int i = 0; i < graph->mirrors.count; i++)
        verify_mirror(graph, &graph->mirrors.items[i], findings);
}

bool finding_could_be_real(const struct graph *graph, const struct finding *finding)
{
    if (finding->fault > FAULT_OUTGOING || !graph_is_measured(graph))
        return false;
    if (finding->fault == FAULT_OUTGOING)
        return finding->found < finding->expected && finding->block != GRAPH_ENTRY &&
               host->may_stop(graph->blocks.items[finding->block].number);
    FOR_PREDS (e, graph, finding->block) {
        int source = edge_source(graph, e);
        /* A longjmp comes by way of one block that all calls lead to. */
        if ((graph->edges.items[e].flags & EDGE_IRREGULAR &&
             block_has_irregular_pred(graph, source)) ||
            (source != GRAPH_ENTRY && host->may_stop(graph->blocks.items[source].number)))
            return true;
    }
    return false;
}

static bool is_annotated(const struct loop *loop)
{
    return loop->annotations || loop->expected_trips > 0 ||
           (loop->max_trips > 0 && loop->max_trips <= LARGEST_USEFUL_BOUND);
}

static struct index_map loops_by_number(const struct graph *graph)
{
    struct index_map map = {0};
    for (int l = 0; l < graph->loops.count; l++)
        *index_map_at(&map, graph->loops.items[l].number) = l;
    return map;
}

bool verify_loop_may_be_lost(const struct graph *before, const struct graph *after)
{
    /* A loop that is found again gets a number that no loop had. */
    int newest_before = 0, newest_after = 0;
    bool annotated = false;
    for (int l = 0; l < before->loops.count; l++) {
        newest_before = newest_before > before->loops.items[l].number
                            ? newest_before
                            : before->loops.items[l].number;
        annotated |= is_annotated(&before->loops.items[l]);
    }
    for (int l = 0; l < after->loops.count; l++)
        newest_after = newest_after > after->loops.items[l].number ? newest_after
                                                                   : after->loops.items[l].number;
    return annotated && newest_after > newest_before;
}

void verify_loops_kept(const struct graph *before, struct graph *after,
                       const struct lineage *lineage, bool restore, struct findings *findings)
{
    struct index_map old_loops = loops_by_number(before), new_loops = loops_by_number(after);
    for (int l = 0; l < after->loops.count; l++) {
        struct loop *loop = &after->loops.items[l];
        const struct descent *header = &lineage->descents[loop->header];
        if (!header->piece_count || index_map_find(&old_loops, loop->number) != NONE)
            continue;
        int was_in = before->blocks.items[lineage->pieces.items[header->first_piece].origin].loop;
        const struct loop *old = was_in == NONE ? NULL : &before->loops.items[was_in];
        if (!old || !is_annotated(old) || index_map_find(&new_loops, old->number) != NONE)
            continue;
        if (restore && loop->expected_trips == 0)
            loop->expected_trips = old->expected_trips;
        struct loop lost = {.annotations = old->annotations & ~loop->annotations,
                            .expected_trips = loop->expected_trips > 0 ? 0 : old->expected_trips,
                            .max_trips = loop->max_trips > 0 ? 0 : old->max_trips};
        if (is_annotated(&lost))
            find(findings, after, FAULT_LOST_LOOP, loop->header, old->number, loop->number,
                 count_to_double(after->blocks.items[loop->header].count));
    }
    index_map_free(&old_loops);
    index_map_free(&new_loops);
}
