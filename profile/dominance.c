/* The semi-NCA algorithm of Georgiadis and Tarjan. Within it, blocks go by depth-first number. */
#include "profile/dominance.h"

#include <stdlib.h>

struct search {
    const struct graph *graph;
    /* Null going forward. */
    const bool *usable;
    int count;
    /* By block. */
    int *number, *progress, *joins_root;
    /* By number. */
    int *block, *parent, *semi, *ancestor, *least, *stack;
};

static int degree(const struct search *search, int block, bool onward)
{
    const struct block *b = &search->graph->blocks.items[block];
    return onward == !search->usable ? b->succ_count : b->pred_count;
}

/* The i-th block after (or before) this one in the direction of the search, or NONE. */
static int neighbour(const struct search *search, int block, int i, bool onward)
{
    const struct graph *graph = search->graph;
    const struct block *b = &graph->blocks.items[block];
    bool along_edges = onward == !search->usable;
    int e = along_edges ? b->first_succ + i : graph->preds.items[b->first_pred + i];
    if (search->usable && !search->usable[e])
        return NONE;
    return along_edges ? edge_target(graph, e) : edge_source(graph, e);
}

static int visit(struct search *search, int block, int parent)
{
    int n = search->number[block] = search->count++;
    search->block[n] = block;
    search->parent[n] = search->ancestor[n] = parent;
    return search->semi[n] = search->least[n] = n;
}

static void number_from(struct search *search, int start)
{
    for (int first = visit(search, start, 0), n = first;;) {
        int block = search->block[n];
        if (search->progress[block] < degree(search, block, true)) {
            int next = neighbour(search, block, search->progress[block]++, true);
            if (next != NONE && search->number[next] == NONE)
                n = visit(search, next, n);
        } else if (n == first) {
            return;
        } else {
            n = search->parent[n];
        }
    }
}

/* The block that a usable edge leads on to, or NONE. */
static int block_after(const struct search *search, int block)
{
    FOR_SUCCS (e, search->graph, block)
        if (search->usable[e])
            return edge_target(search->graph, e);
    return NONE;
}

static void join_root(struct search *search, int block)
{
    search->joins_root[block] = true;
    number_from(search, block);
}

static void join_dead_ends(struct search *search)
{
    int count = search->graph->blocks.count;
    for (int b = count - 1; b >= 0; b--)
        if (search->number[b] == NONE && block_after(search, b) == NONE)
            join_root(search, b);
    /* What is left leads only into endless loops. A walk from there ends at one's last block. */
    int *walked = search->stack;
    for (int b = 0; b < count; b++) {
        int last = b;
        if (search->number[b] != NONE)
            continue;
        for (walked[b] = true; !walked[block_after(search, last)]; walked[last] = true)
            last = block_after(search, last);
        join_root(search, last);
    }
}

/* The least semidominator on the tree path from n up to, but without, the first number that is
   not above `limit`. */
static int least_semi(struct search *search, int n, int limit)
{
    int depth = 0;
    if (n <= limit)
        return n;
    for (int at = n; search->ancestor[at] > limit; at = search->ancestor[at])
        search->stack[depth++] = at;
    while (depth--) {
        int at = search->stack[depth], up = search->ancestor[at];
        if (search->least[up] < search->least[at])
            search->least[at] = search->least[up];
        search->ancestor[at] = search->ancestor[up];
    }
    return search->least[n];
}

/* A block's dominator is the first at or above its semidominator, going up from its parent. With
   Myers's skew-binary jumps, the way up takes a logarithmic number of steps. */
static void raise_parents(struct search *search)
{
    int *parent = search->parent, *jump = search->ancestor, *depth = search->least;
    jump[0] = depth[0] = 0;
    for (int n = 1; n < search->count; n++) {
        int up = parent[n];
        while (up > search->semi[n])
            up = jump[up] > search->semi[n] ? jump[up] : parent[up];
        int far = jump[up];
        parent[n] = up;
        depth[n] = depth[up] + 1;
        jump[n] = depth[up] - depth[far] == depth[far] - depth[jump[far]] ? jump[far] : up;
    }
}

/* Turns `parent` into the immediate dominators. */
static void find_dominators(struct search *search)
{
    for (int n = search->count - 1; n > 0; n--) {
        int block = search->block[n], semi = search->joins_root[block] ? 0 : n;
        for (int i = degree(search, block, false) - 1; i >= 0; i--) {
            int from = neighbour(search, block, i, false);
            if (from != NONE && search->number[from] != NONE) {
                int candidate = least_semi(search, search->number[from], n);
                semi = candidate < semi ? candidate : semi;
            }
        }
        search->semi[n] = search->least[n] = semi;
    }
    raise_parents(search);
}

static void lay_out(struct dominance *tree, const struct search *search)
{
    size_t blocks = search->graph->blocks.count;
    int *storage = allocate_zeroed(4 * blocks, sizeof *storage), *next_place = search->progress;
    *tree = (struct dominance){storage, storage + blocks, storage + 2 * blocks,
                               storage + 3 * blocks, search->count};
    FOR_BLOCKS (b, search->graph)
        tree->parent[b] = NONE;
    for (int n = search->count - 1; n >= 0; n--) {
        int block = tree->order[n] = search->block[n];
        tree->size[block]++;
        if (n > 0) {
            tree->parent[block] = search->block[search->parent[n]];
            tree->size[tree->parent[block]] += tree->size[block];
        }
    }
    for (int n = 0; n < search->count; n++) {
        int block = tree->order[n], parent = tree->parent[block];
        if (parent != NONE) {
            tree->place[block] = next_place[parent];
            next_place[parent] += tree->size[block];
        }
        next_place[block] = tree->place[block] + 1;
    }
}

static void build(struct dominance *tree, const struct graph *graph, const bool *usable)
{
    size_t n = graph->blocks.count;
    int *s = allocate_zeroed(9 * n, sizeof *s);
    struct search search = {graph,     usable,    0,         s,         s + n,     s + 2 * n,
                            s + 3 * n, s + 4 * n, s + 5 * n, s + 6 * n, s + 7 * n, s + 8 * n};
    FOR_BLOCKS (b, graph)
        search.number[b] = NONE;
    number_from(&search, usable ? GRAPH_EXIT : GRAPH_ENTRY);
    if (usable)
        join_dead_ends(&search);
    find_dominators(&search);
    lay_out(tree, &search);
    free(s);
}

void dominance_forward(struct dominance *tree, const struct graph *graph)
{
    build(tree, graph, NULL);
}

void dominance_backward(struct dominance *tree, const struct graph *graph, const bool *usable)
{
    build(tree, graph, usable);
}

void dominance_free(struct dominance *tree)
{
    free(tree->parent);
}
