/* GCC 16 unrolls small loops at -O2, with a test for the odd trip in front. */
/* { dg-options "-O2 odds:observe odds:verify" } */
/* { dg-prune {.} } */
void clear(int *cells, long count)
{
    for (long i = 0; i < count; i++)
        cells[3 * i] = 1;
}
/* { dg-final { blamed-by-gcc 16 rtl-loop2_unroll } } */
