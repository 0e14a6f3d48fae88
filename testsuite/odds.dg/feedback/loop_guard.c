/* A loop that always runs three times ends on a quarter of its tests. The copy of that test in front
   of it is then seldom taken, and the loop still runs as often as it did. */
/* { dg-train "-O2 -fprofile-arcs" } */
/* { dg-options "-O2 -fbranch-probabilities" } */
static volatile int sink, three = 3;

__attribute__((noipa)) void step(int i)
{
    sink = i;
}

__attribute__((noipa)) void walk(int steps)
{
    for (int i = 0; i < steps; i++)
        step(i);
}

int main(void)
{
    for (int i = 0; i < 10000; i++)
        walk(three);
    return 0;
}
/* { dg-final { scan-dump optimized {\[7\.50?% } } } */
/* { dg-final { calls-per-entry walk step 2.97 3.03 } } */
/* { dg-final { balanced } } */
