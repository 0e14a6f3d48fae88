/* A branch is folded, and the counts after it stay as they were. */
/* { dg-options "-O2 odds:observe odds:verify" } */
/* { dg-prune {.} } */
void note(int);

void announce(int *restrict level, int *restrict other, int rounds)
{
    for (int i = 0; i < 2; i++)
        level[i] = 3;
    *other = rounds;
    if (level[1] > 2 && rounds)
        note(1);
    else
        note(2);
    if (rounds > 4)
        note(3);
}
/* { dg-final { blamed-by-gcc 12 tree-fre3 } } */
/* { dg-final { blamed-by-gcc 16 tree-fre3 } } */
