/* Heuristics that look at what an arm calls. */
void act(void), other(void), use(void *);
int weigh(int) __attribute__((const));
_Noreturn void give_up(void);
void complain(void) __attribute__((cold));
void *look_up(void);

void plain(int a, int b)
{
    /* { dg-branch {call true unlikely} {no noreturn_call} {no cold_call} {no recursive_call} } */
    if (a > 7)
        act();
    /* { dg-branch {no call} } */
    if (b > 7)
        act();
    else
        other();
}

int harmless(int a, int b)
{
    /* { dg-branch {no call} } */
    if (a > 7)
        b += weigh(b);
    return b;
}

void fatal(int a, int b)
{
    /* { dg-branch {noreturn_call true unlikely wins} {equal false overruled} } */
    if (a != 7)
        give_up();
    /* { dg-branch {cold_call true unlikely wins} {no noreturn_call} } */
    if (b > 7)
        complain();
}

void doomed_either_way(int a)
{
    /* { dg-branch {no noreturn_call} } */
    if (a > 7)
        act();
    give_up();
}

void allocations(void)
{
    void *fresh = __builtin_malloc(24), *known = look_up();
    /* { dg-branch {failed_allocation true unlikely wins} } */
    if (fresh == 0)
        act();
    /* { dg-branch {no failed_allocation} {pointer true} } */
    if (known == 0)
        act();
    use(fresh);
}

void descend(int depth)
{
    /* { dg-branch {recursive_call true} } */
    if (depth > 7)
        descend(depth / 2);
    act();
}
