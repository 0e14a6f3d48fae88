/* A function's own options count, not the file's. */
/* { dg-options "-O2 odds:predict=classic -fopt-info-optimized" } */
void act(void), other(void);

__attribute__((optimize("O0"))) void plain(const char *p)
{
    if (p == 0) /* { dg-bogus "branch in bb" } */
        act();
}

void optimized(const char *p)
{
    if (p == 0) /* { dg-warning "branch in bb" } */
        other();
}
