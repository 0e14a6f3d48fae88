/* { dg-options "-O2 odds:predict=classic -fopt-info-optimized" } */
// clang-format off
void act(void);
_Noreturn void give_up(void);

void decide(const char *p, int a)
{
    if (p == 0) /* { dg-warning {optimized: branch in bb \d+, by Dempster-Shafer of pointer, call[^:]*: true bb \d+ [\d.]+%, false bb \d+ [\d.]+%} } */
        act();
    if (a > 7) /* { dg-warning {optimized: branch in bb \d+, by first match noreturn_call: true} } */
        give_up();
}
