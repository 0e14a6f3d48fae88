/* Heuristics that look at what is compared. */
void act(void);

void pointers(const char *p, const char *q)
{
    /* { dg-branch {pointer true unlikely combined} {no equal} {no real_equal} } */
    if (p == 0)
        act();
    /* { dg-branch {pointer false unlikely} } */
    if (p != q)
        act();
    /* { dg-branch {no pointer} } */
    if (p < q)
        act();
}

void integers(int a, int b, int c, int d, int e)
{
    /* { dg-branch {equal true unlikely combined} {no pointer} {no negative} {no hint} } */
    if (a == 42)
        act();
    /* { dg-branch {equal false unlikely} {no counter_equal} {no default_case} {no many_cases} } */
    if (a != b)
        act();
    /* Zero is as often a truth value. */
    /* { dg-branch {no equal} } */
    if (c == 0)
        act();
    /* { dg-branch {negative true unlikely} {no equal} } */
    if (d < 0)
        act();
    /* { dg-branch {negative false unlikely} } */
    if (e > 0)
        act();
    /* { dg-branch {no negative} } */
    if (b < 500)
        act();
}

void reals(double x, double y, double z)
{
    /* { dg-branch {real_equal true unlikely} {no equal} {no real_unordered} } */
    if (x == y)
        act();
    /* { dg-branch {real_unordered true unlikely} {no real_equal} } */
    if (__builtin_isunordered(x, z))
        act();
    /* { dg-branch {no negative} {no real_equal} } */
    if (y < 0)
        act();
}
