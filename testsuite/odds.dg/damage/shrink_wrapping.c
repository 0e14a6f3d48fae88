/* Paths that need no frame get a return of their own, but not their share of the count. */
/* { dg-options "-O2 odds:observe odds:verify" } */
/* { dg-prune {.} } */
int refill(int *);

int peek(int *buffer, int at)
{
    if (buffer[0] == 1 || buffer[1] == 2)
        return at;
    if (buffer[2] == 3)
        return at;
    return refill(buffer) + at;
}
/* { dg-final { blamed-by-gcc 16 rtl-pro_and_epilogue } } */
