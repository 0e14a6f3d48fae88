/* Each new edge stands for routes in the old graph: through the old blocks that its source is made
   of, and on through blocks that are gone, to the old block that its target starts with. It takes
   over the witnesses along those routes, each weighted by how likely its route was. */
#include "passes/trail.h"

#include "passes/pipeline.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_ROUTE = 48, WALK_BUDGET = 96, MAX_FORWARDERS = 8 };

/* The routes from one block form a tree of steps. */
struct step {
    /* The old edge, or NONE for the root; the step before it; and the next with the same end. */
    int edge, previous, alike;
    /* The old edge by which the route left the last of the block's parts, or NONE. */
    int arm;
    int end;
    double weight;
};

struct move {
    const struct trail *old;
    const struct graph *before, *after;
    const struct lineage *lineage;
    unsigned habits;
    struct trail moved;
    /* Lists of the old witnesses by old edge, and each hint's latest new one. Indices plus one. */
    int *first_witness, *next_witness, *latest;
    /* By old block: it still has code of its own; and its latest step plus one. The extra block
       `inside` ends the routes that do not leave the last part. */
    int *survives, *latest_step, inside;
    /* By new block with no lineage: the old block, plus one, whose branch it is a part of. */
    int *part_of;
    /* The old blocks that make up the block in hand, and the one that was last walked alone. */
    ARRAY(int) parts;
    ARRAY(struct step) steps;
    int budget, walked;
};

static bool is_new(const struct move *move, int block)
{
    return !move->lineage->descents[block].piece_count &&
           move->lineage->descents[block].tail == NONE;
}

static int skip_new_forwarders(const struct move *move, int block)
{
    for (int i = 0; i < MAX_FORWARDERS && is_new(move, block) &&
                    move->after->blocks.items[block].succ_count == 1;
         i++)
        block = edge_target(move->after, move->after->blocks.items[block].first_succ);
    return block;
}

static int first_part(const struct move *move, int block)
{
    const struct descent *descent = &move->lineage->descents[block];
    return descent->piece_count ? move->lineage->pieces.items[descent->first_piece].origin
                                : descent->tail;
}

static int last_part(const struct move *move)
{
    return move->parts.items[move->parts.count - 1];
}

static void list_parts(struct move *move, int block)
{
    int tail = move->lineage->descents[block].tail;
    move->parts.count = 0;
    FOR_PIECES (p, move->lineage, block)
        *ARRAY_ADD(move->parts) = move->lineage->pieces.items[p].origin;
    if (tail != NONE && (!move->parts.count || last_part(move) != tail))
        *ARRAY_ADD(move->parts) = tail;
    if (!move->parts.count)
        *ARRAY_ADD(move->parts) = move->part_of[block] - 1;
}

static void add_step(struct move *move, struct step step)
{
    step.alike = step.end == NONE ? NONE : move->latest_step[step.end] - 1;
    *ARRAY_ADD(move->steps) = step;
    if (step.end != NONE)
        move->latest_step[step.end] = move->steps.count;
}

/* The place of an old block among the parts that may come after `part`, or NONE. */
static int later_part(const struct move *move, int part, int block)
{
    int reach = move->habits & HABIT_COMBINES ? MAX_ROUTE : 1;
    for (int i = part + 1; i <= part + reach && i < move->parts.count; i++)
        if (move->parts.items[i] == block)
            return i;
    return NONE;
}

static bool can_pass(const struct move *move, int step, int block)
{
    if (move->survives[block] && !move->lineage->fates[block].bypassed)
        return false;
    for (; move->steps.items[step].edge != NONE; step = move->steps.items[step].previous)
        if (edge_source(move->before, move->steps.items[step].edge) == block)
            return false;
    return true;
}

/* `from` is the step that led to `block`, and `part` the last part that the route has met. */
static void walk(struct move *move, int from, int block, int part, int depth)
{
    const struct graph *before = move->before;
    struct step here = move->steps.items[from];
    bool is_past = part == move->parts.count - 1, is_last = is_past && here.arm == NONE;
    if (is_last)
        add_step(move, (struct step){here.edge, here.previous, 0, NONE, move->inside, here.weight});
    int first = move->steps.count, arms = before->blocks.items[block].succ_count;
    if (!is_last && (depth > MAX_ROUTE || (move->budget -= arms) < 0))
        return;
    FOR_SUCCS (e, before, block) {
        struct probability p = before->edges.items[e].probability;
        double share = probability_known(p) ? fmax(probability_to_double(p), 1e-9) : 1.0 / arms;
        int end = is_past || move->habits & HABIT_COMBINES ? edge_target(before, e) : NONE;
        add_step(move, (struct step){e, from, 0, is_last ? e : here.arm, end, here.weight * share});
    }
    for (int step = first; step < first + arms; step++) {
        int target = edge_target(before, move->steps.items[step].edge),
            later = later_part(move, part, target);
        if (later != NONE)
            walk(move, step, target, later, depth + 1);
        else if (can_pass(move, step, target))
            walk(move, step, target, part, depth + 1);
    }
}

static void find_routes(struct move *move)
{
    int start = move->parts.items[0];
    /* All the tests of a lowered switch share the routes from it. */
    if (move->parts.count == 1 && move->walked == start)
        return;
    for (int i = 0; i < move->steps.count; i++)
        if (move->steps.items[i].end != NONE)
            move->latest_step[move->steps.items[i].end] = 0;
    move->steps.count = 0;
    move->walked = move->parts.count == 1 ? start : NONE;
    move->budget = WALK_BUDGET + 2 * move->before->blocks.items[last_part(move)].succ_count;
    add_step(move, (struct step){NONE, NONE, 0, NONE, NONE, 1});
    walk(move, 0, start, 0, 0);
}

/* Where a block has taken over for its twins, only a part of its flow is that of its hints. */
static double part_kept(const struct move *move, int edge, int old_edge)
{
    double then = count_to_double(
               move->before->blocks.items[edge_source(move->before, old_edge)].count),
           now = count_to_double(move->after->blocks.items[edge_source(move->after, edge)].count);
    if (now <= 1.01 * then || then == 0)
        return 1;
    then *= probability_to_double(move->before->edges.items[old_edge].probability);
    now *= probability_to_double(move->after->edges.items[edge].probability);
    return then > 0 && now > then ? then / now : 1;
}

static void take_witnesses(struct move *move, int edge, int old_edge, double weight, bool is_arm)
{
    if (!move->first_witness[old_edge])
        return;
    if (is_arm && move->habits & HABIT_MERGES_TWINS)
        weight *= part_kept(move, edge, old_edge);
    is_arm = (is_arm || move->habits & HABIT_COMBINES) &&
             move->after->blocks.items[edge_source(move->after, edge)].succ_count > 1;
    for (int w = move->first_witness[old_edge]; w; w = move->next_witness[w - 1]) {
        const struct witness *old = &move->old->witnesses.items[w - 1];
        int *latest = &move->latest[old->hint];
        if (old->all * weight < 1e-20)
            continue;
        if (!*latest || move->moved.witnesses.items[*latest - 1].edge != edge) {
            *ARRAY_ADD(move->moved.witnesses) = (struct witness){.edge = edge, .hint = old->hint};
            *latest = move->moved.witnesses.count;
        }
        struct witness *witness = &move->moved.witnesses.items[*latest - 1];
        witness->all += (float)(old->all * weight);
        witness->rare += (float)(old->rare * weight);
        witness->own |= old->own && is_arm;
    }
}

/* Of the routes to `end` that leave by the old edge `arm`, or by any if that is NONE. */
static double route_weight(const struct move *move, int end, int arm)
{
    double weight = 0;
    for (int s = move->latest_step[end] - 1; s != NONE; s = move->steps.items[s].alike)
        if (arm == NONE || move->steps.items[s].arm == arm)
            weight += move->steps.items[s].weight;
    return weight;
}

static bool take_routes(struct move *move, int edge, int end, int arm)
{
    const struct step *steps = move->steps.items;
    double total = route_weight(move, end, arm);
    for (int s = move->latest_step[end] - 1; s != NONE && total > 0; s = steps[s].alike)
        if (arm == NONE || steps[s].arm == arm)
            for (int on = s; steps[on].edge != NONE; on = steps[on].previous)
                take_witnesses(move, edge, steps[on].edge, steps[s].weight / total,
                               steps[on].edge == steps[s].arm);
    return total > 0;
}

/* The old block that an edge leads to, or `inside` if it leads to more of the same old block. */
static int end_of(const struct move *move, int edge)
{
    const struct descent *descents = move->lineage->descents;
    int target = skip_new_forwarders(move, edge_target(move->after, edge)),
        end = first_part(move, target);
    bool goes_on = descents[edge_source(move->after, edge)].tail == NONE &&
                   !descents[target].piece_count && end == last_part(move);
    return end == NONE || goes_on ? move->inside : end;
}

static int count_routed(const struct move *move, int first, int for_first, int for_second)
{
    return (route_weight(move, end_of(move, first), for_first) > 0) +
           (route_weight(move, end_of(move, first + 1), for_second) > 0);
}

/* Targets decide. Where they cannot, probabilities that have changed places do. */
static bool are_arms_swapped(const struct move *move, int first, int old_first)
{
    const struct edge *now = &move->after->edges.items[first],
                      *then = &move->before->edges.items[old_first];
    int straight = count_routed(move, first, old_first, old_first + 1),
        crossed = count_routed(move, first, old_first + 1, old_first);
    return crossed != straight ? crossed > straight
                               : now[0].probability.value == then[1].probability.value &&
                                     now[0].probability.value != then[0].probability.value;
}

static bool keeps_its_arms(const struct move *move, int block)
{
    int tail = move->lineage->descents[block].tail;
    return tail != NONE && move->before->blocks.items[tail].succ_count ==
                               move->after->blocks.items[block].succ_count;
}

/* The usual case, which needs no search. */
static bool move_unchanged(struct move *move, int block)
{
    const struct descent *descent = &move->lineage->descents[block];
    if (!keeps_its_arms(move, block) || descent->piece_count > 1 ||
        first_part(move, block) != descent->tail)
        return false;
    int shift = move->before->blocks.items[descent->tail].first_succ -
                move->after->blocks.items[block].first_succ;
    FOR_SUCCS (e, move->after, block)
        if (first_part(move, edge_target(move->after, e)) != edge_target(move->before, e + shift))
            return false;
    FOR_SUCCS (e, move->after, block)
        take_witnesses(move, e, e + shift, 1, true);
    return true;
}

/* The edge now leads to a twin of the old block `lost`, and stands in for that block's branch. */
static void take_lost_twin(struct move *move, int edge, int lost)
{
    const struct graph *before = move->before;
    for (int i = 0; i < MAX_FORWARDERS && before->blocks.items[lost].succ_count == 1; i++) {
        lost = edge_target(before, before->blocks.items[lost].first_succ);
        if (move->survives[lost])
            return;
    }
    FOR_SUCCS (e, before, lost)
        take_witnesses(move, edge, e, probability_to_double(before->edges.items[e].probability),
                       false);
}

static void move_changed(struct move *move, int block)
{
    const struct block *now = &move->after->blocks.items[block];
    list_parts(move, block);
    find_routes(move);
    int old_first = move->before->blocks.items[last_part(move)].first_succ;
    bool same_arms = keeps_its_arms(move, block),
         combined = move->habits & HABIT_COMBINES && move->parts.count > 1,
         swapped = same_arms && now->succ_count == 2 &&
                   are_arms_swapped(move, now->first_succ, old_first);
    FOR_SUCCS (e, move->after, block) {
        int end = end_of(move, e),
            arm = same_arms ? old_first + ((e - now->first_succ) ^ swapped) : NONE;
        if (end != move->inside && (take_routes(move, e, end, combined ? NONE : arm) ||
                                    (now->succ_count > 2 && take_routes(move, e, end, NONE))))
            continue;
        take_routes(move, e, move->inside, NONE);
        if (same_arms)
            take_witnesses(move, e, arm, 1, true);
        if (end == move->inside || !(move->habits & HABIT_MERGES_TWINS))
            continue;
        if (!same_arms)
            take_lost_twin(move, e, last_part(move));
        else if (!move->survives[edge_target(move->before, arm)])
            take_lost_twin(move, e, edge_target(move->before, arm));
    }
}

/* Goes on to the new blocks that a branch has been taken apart into. `stack` has room for all. */
static void move_with_new_tests(struct move *move, int block, int *stack)
{
    int depth = 0;
    for (stack[depth++] = block; depth;) {
        block = stack[--depth];
        move_changed(move, block);
        if (keeps_its_arms(move, block))
            continue;
        FOR_SUCCS (e, move->after, block) {
            int target = skip_new_forwarders(move, edge_target(move->after, e));
            if (is_new(move, target) && !move->part_of[target]) {
                move->part_of[target] = last_part(move) + 1;
                stack[depth++] = target;
            }
        }
    }
}

void trail_move(struct trail *trail, const struct graph *before, const struct graph *after,
                const struct lineage *lineage, unsigned habits)
{
    size_t old_blocks = before->blocks.count, blocks = after->blocks.count;
    struct move move = {.old = trail,
                        .before = before,
                        .after = after,
                        .lineage = lineage,
                        .habits = habits,
                        .inside = before->blocks.count,
                        .walked = NONE};
    int *stack = allocate_zeroed(2 * blocks + 2 * old_blocks + 1 + before->edges.count +
                                     trail->witnesses.count + trail->hints.count,
                                 sizeof *stack);
    move.part_of = stack + blocks;
    move.survives = move.part_of + blocks;
    move.latest_step = move.survives + old_blocks;
    move.first_witness = move.latest_step + old_blocks + 1;
    move.next_witness = move.first_witness + before->edges.count;
    move.latest = move.next_witness + trail->witnesses.count;
    for (int w = 0; w < trail->witnesses.count; w++) {
        int *first = &move.first_witness[trail->witnesses.items[w].edge];
        move.next_witness[w] = *first;
        *first = w + 1;
    }
    for (int p = 0; p < lineage->pieces.count; p++)
        move.survives[lineage->pieces.items[p].origin] = true;
    ARRAY_RESERVE(move.moved.witnesses, trail->witnesses.count);
    FOR_BLOCKS (b, after)
        if (!is_new(&move, b) && !move_unchanged(&move, b))
            move_with_new_tests(&move, b, stack);
    free(trail->witnesses.items);
    trail->witnesses = move.moved.witnesses;
    free(move.parts.items);
    free(move.steps.items);
    free(stack);
}
