/* Successive shortest paths. Every channel starts at its wanted amount, which costs nothing but
   leaves nodes with a surplus or a shortage. Each surplus then goes to the nearest shortage.
   Potentials keep the costs that Dijkstra's search sees from being negative, and a search stops
   at the first shortage, so noise is settled where it arose and the rest is never looked at.

   Move 2c raises the flow of channel c, and move 2c + 1 lowers it. */
#include "profile/circulation.h"

#include "profile/graph.h"

#include <stdlib.h>

/* A node's moves are followed this many at a time, so that a search need not look at every arm of
   a large switch: first the one that last carried flow, then on from where the last search was. */
enum { BATCH = 6 };

struct node {
    int64_t surplus, potential, distance;
    /* Its moves form a ring. `unseen` of them are yet to be followed in this search. */
    int move, move_count, unseen, last_used;
    /* The last search that reached it, and by which move. */
    int search, reached_by;
};

struct visit {
    int64_t distance;
    /* Among equals, the first to be found is the first to be visited. */
    int age, node;
};

struct solver {
    struct channel *channels;
    struct node *nodes;
    /* By move: the next one from the same node. */
    int *next_move;
    ARRAY(struct visit) heap;
    ARRAY(int) visited;
    int search, age;
};

static int move_target(const struct solver *solver, int move)
{
    return move & 1 ? solver->channels[move / 2].from : solver->channels[move / 2].to;
}

static int move_cost(const struct solver *solver, int move)
{
    const struct channel *channel = &solver->channels[move / 2];
    if (move & 1)
        return channel->flow > channel->wanted ? -channel->over : channel->under;
    return channel->flow < channel->wanted ? -channel->under : channel->over;
}

/* How much can be moved at that cost. */
static int64_t move_room(const struct solver *solver, int move)
{
    const struct channel *channel = &solver->channels[move / 2];
    int64_t gap = channel->flow - channel->wanted;
    if (move & 1)
        return gap > 0 && channel->over + channel->under > 0 ? gap : channel->flow;
    return gap < 0 && channel->over + channel->under > 0 ? -gap : INT64_MAX;
}

static bool precedes(struct visit a, struct visit b)
{
    return a.distance != b.distance ? a.distance < b.distance : a.age < b.age;
}

static void heap_add(struct solver *solver, struct visit visit)
{
    ARRAY_ADD(solver->heap);
    struct visit *heap = solver->heap.items;
    int at = solver->heap.count - 1;
    for (; at && precedes(visit, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = visit;
}

static struct visit heap_take(struct solver *solver)
{
    int count = --solver->heap.count, at = 0;
    struct visit *heap = solver->heap.items, first = heap[0], last = heap[count];
    for (int child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && precedes(heap[child + 1], heap[child]);
        if (!precedes(heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

/* Returns whether this is the best way there so far. */
static bool reach(struct solver *solver, int n, int move, int64_t distance)
{
    struct node *node = &solver->nodes[n];
    if (node->search == solver->search && node->distance <= distance)
        return false;
    node->search = solver->search;
    node->unseen = node->move_count;
    node->reached_by = move;
    node->distance = distance;
    heap_add(solver, (struct visit){distance, solver->age++, n});
    return true;
}

/* Follows the node's moves. Returns a shortage that none can be nearer than, or NONE. */
static int spread(struct solver *solver, int n)
{
    struct node *node = &solver->nodes[n];
    for (int i = 0; i < BATCH && node->unseen; i++) {
        int move = node->last_used;
        if (i > 0) {
            move = node->move = solver->next_move[node->move];
            node->unseen--;
        }
        int target = move_target(solver, move);
        int64_t cost = move_cost(solver, move) + node->potential - solver->nodes[target].potential;
        if (move_room(solver, move) && reach(solver, target, move, node->distance + cost) &&
            cost == 0 && solver->nodes[target].surplus < 0)
            return target;
    }
    if (node->unseen)
        heap_add(solver, (struct visit){node->distance, solver->age++, n});
    return NONE;
}

/* There always is one: the flow that made the surplus can be taken back. */
static int nearest_shortage(struct solver *solver, int start)
{
    int found = NONE;
    solver->search++;
    solver->heap.count = solver->visited.count = solver->age = 0;
    ARRAY_RESERVE(solver->heap, 1);
    reach(solver, start, NONE, 0);
    while (found == NONE) {
        struct visit visit = heap_take(solver);
        if (visit.distance > solver->nodes[visit.node].distance)
            continue;
        if (solver->nodes[visit.node].unseen == solver->nodes[visit.node].move_count)
            *ARRAY_ADD(solver->visited) = visit.node;
        found = solver->nodes[visit.node].surplus < 0 ? visit.node : spread(solver, visit.node);
    }
    for (int i = 0; i < solver->visited.count; i++) {
        struct node *node = &solver->nodes[solver->visited.items[i]];
        node->potential += node->distance - solver->nodes[found].distance;
    }
    return found;
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static void send(struct solver *solver, int start, int end)
{
    struct node *nodes = solver->nodes;
    int64_t amount = least(nodes[start].surplus, -nodes[end].surplus);
    for (int n = end; n != start; n = move_target(solver, nodes[n].reached_by ^ 1))
        amount = least(amount, move_room(solver, nodes[n].reached_by));
    for (int n = end; n != start;) {
        int move = nodes[n].reached_by;
        solver->channels[move / 2].flow += move & 1 ? -amount : amount;
        n = move_target(solver, move ^ 1);
        nodes[n].last_used = move;
    }
    nodes[start].surplus -= amount;
    nodes[end].surplus += amount;
}

void circulation_solve(struct channel *channels, int channel_count, int node_count)
{
    struct node *nodes = allocate_zeroed(node_count, sizeof *nodes);
    struct solver solver = {.channels = channels,
                            .nodes = nodes,
                            .next_move = allocate_zeroed(2 * (size_t)channel_count, sizeof(int))};
    for (int move = 0; move < 2 * channel_count; move++) {
        struct channel *channel = &channels[move / 2];
        struct node *source = &nodes[move_target(&solver, move ^ 1)];
        if (!source->move_count++)
            source->move = source->last_used = move;
        solver.next_move[move] = solver.next_move[source->move];
        solver.next_move[source->move] = move;
        channel->flow = channel->wanted;
        source->surplus += move & 1 ? channel->flow : -channel->flow;
    }
    /* In order, what cannot be settled nearby would be pushed ahead through the whole function.
       Spread out, the leftovers of short stretches cancel before those of longer ones. */
    for (int stride = 1; stride <= node_count; stride *= 2)
        for (int n = stride - 1; n < node_count; n += 2 * stride)
            while (nodes[n].surplus > 0)
                send(&solver, n, nearest_shortage(&solver, n));
    free(solver.heap.items);
    free(solver.visited.items);
    free(solver.next_move);
    free(nodes);
}
