/* Loop splitting must give each half the count of the arm that it came from. */
/* { dg-options "-O3 -fdump-tree-lsplit-details" } */
void warm_up(long), sample(long);

void measure(long steps, long settled)
{
    for (long step = 0; __builtin_expect(step < steps, 1); step++)
        if (__builtin_expect_with_probability(settled < step, 1, 0.8))
            sample(step);
        else
            warm_up(step);
}
/* { dg-final { scan-dump lsplit {Loop split} } } */
/* { dg-final { calls-per-entry measure warm_up 1.2 2.2 } } */
/* { dg-final { calls-per-entry measure sample 6.2 8 } } */
/* { dg-final { balanced } } */
