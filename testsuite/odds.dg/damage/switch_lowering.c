/* The blocks that replace a sparse switch do not get the counts of its cases. */
/* { dg-options "-O2 odds:observe odds:verify" } */
/* { dg-prune {.} } */
void low(void), high(void), far(void);

void route(int key)
{
    switch (key) {
    case 2:
    case 11:
    case 29:
    case 40: low(); break;
    case 5:
    case 23: high(); break;
    case 700: far(); break;
    }
}
/* { dg-final { blamed-by-gcc 12 tree-switchlower1 } } */
/* { dg-final { blamed-by-gcc 16 tree-switchlower1 } } */
