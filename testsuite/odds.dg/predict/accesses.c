/* Ball and Larus's store and guard heuristics. */
int total;
void act(void), take(int);

void stores(int a, int b)
{
    /* { dg-branch {store true} {no use_guard} } */
    if (a > 7)
        total = b;
}

void uses(int a)
{
    /* { dg-branch {use_guard true} {no store} } */
    if (a > 7)
        take(a);
    act();
}

void uses_either_way(int a)
{
    /* { dg-branch {no use_guard} } */
    if (a > 7)
        act();
    take(a);
}
