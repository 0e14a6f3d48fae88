#include "passes/warm_loops.h"

#include "passes/sites.h"
#include "profile/dominance.h"

/* GCC's limits are 1/1000 of the entry's count, and 2/3 of it in a function that runs once. The
   margin leaves room for the branches in the loop's body. */
#define MARGIN 4
#define WARM (MARGIN / 1000.0)
#define WARM_IF_RUN_ONCE (MARGIN * 2 / 3.0)

/* Each round leaves this much of every check's chance of failing. */
#define STEP 0.8
enum { MAX_ROUNDS = 24 };

static int likeliest_loop(const struct balance *balance)
{
    const struct graph *graph = balance->graph;
    int best = NONE;
    for (int l = 0; l < graph->loops.count; l++) {
        int header = graph->loops.items[l].header;
        if (best == NONE || balance->frequency[header] > balance->frequency[best])
            best = header;
    }
    return best;
}

/* The arm of a guessed two-way branch that alone leads to `header`, or NONE. */
static int guarding_arm(const struct balance *balance, const struct dominance *tree, int block,
                        int header)
{
    const struct graph *graph = balance->graph;
    if (graph->blocks.items[block].succ_count != 2 || graph->blocks.items[block].loop != NONE)
        return NONE;
    FOR_SUCCS (e, graph, block) {
        int target = edge_target(graph, e), entries = 0;
        /* First, since every check may lead to one block with very many ways in. */
        if (!dominates(tree, target, header))
            continue;
        FOR_PREDS (in, graph, target)
            entries += !dominates(tree, target, edge_source(graph, in));
        if (entries == 1 && balance->share[e] > 0 && balance->share[e] < 1)
            return sites_find(graph, block) == NONE ? e : NONE;
    }
    return NONE;
}

void warm_loops(struct balance *balance, bool runs_once)
{
    const struct graph *graph = balance->graph;
    if (!graph->loops.count)
        return;
    balance_solve(balance);
    int header = likeliest_loop(balance);
    double frequency = balance->frequency[header], wanted = runs_once ? WARM_IF_RUN_ONCE : WARM;
    if (frequency >= wanted || frequency == 0)
        return;
    struct dominance tree;
    dominance_forward(&tree, graph);
    double passed = 1;
    for (int b = tree.parent[header]; b != NONE; b = tree.parent[b]) {
        int e = guarding_arm(balance, &tree, b, header);
        passed *= e == NONE ? 1 : balance->share[e];
    }
    /* Where a hint or a proof keeps the loop cold whatever the checks do, they stay as they are. */
    bool within_reach = frequency / passed * MARGIN >= wanted;
    for (int round = 0; within_reach && frequency < wanted && round < MAX_ROUNDS; round++)
        for (int b = tree.parent[header]; b != NONE; b = tree.parent[b]) {
            int arm = guarding_arm(balance, &tree, b, header);
            if (arm == NONE)
                continue;
            double share = 1 - (1 - balance->share[arm]) * STEP;
            frequency *= share / balance->share[arm];
            FOR_SUCCS (e, graph, b)
                balance->share[e] = e == arm ? share : 1 - share;
            balance->touched[b] = true;
        }
    dominance_free(&tree);
}
