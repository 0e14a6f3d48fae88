/* Ways into and out of loops. */
/* GCC 11 would thread the flag of `flagged` away before it is predicted. */
/* { dg-options "-O2 -fdisable-tree-ethread" } */
/* { dg-prune {disable pass tree-ethread} } */
struct node {
    struct node *child, *sibling;
    int weight;
};
void take(int), act(void);
int more(void);

void search(const struct node *node)
{
    /* { dg-branch {loop_exit false unlikely wins} {no extra_loop_exit} {no counted_loop_exit} } */
    for (; node; node = node->sibling) {
        /* { dg-branch {loop_exit true unlikely wins} } */
        if (node->weight > 7)
            break;
        /* { dg-branch {continue true} {no loop_exit} {no goto} } */
        if (more())
            continue;
        act();
    }
}

void walk(const struct node *node)
{
    /* { dg-branch {recursive_loop_exit false unlikely wins} {loop_exit false overruled} } */
    for (; node; node = node->sibling) {
        walk(node->child);
        act();
    }
}

void flagged(void)
{
    int done;
    do {
        /* { dg-branch {extra_loop_exit true unlikely wins} } */
        if (more())
            done = 1;
        else
            done = more();
        act();
    } while (!done);
}

void guarded(int a)
{
    /* { dg-branch {loop_guard true} {no recursive_loop_guard} } */
    if (a > 7)
        while (more())
            act();
    /* { dg-branch {no loop_guard} } */
    if (a > 70)
        take(a);
}

void explore(const int *board, int depth)
{
    for (int i = 0; i < depth; i++)
        /* { dg-branch {recursive_loop_guard true unlikely wins} } */
        if (board[i] > 7)
            while (more())
                explore(board, depth - 1);
}
