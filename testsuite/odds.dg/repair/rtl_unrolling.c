/* Unrolling by a trip count that only the run knows adds a chain of entry tests. */
/* { dg-options "-O2 -funroll-loops -fdump-rtl-loop2_unroll-optimized" } */
void number_diagonal(double *matrix, int size)
{
    for (int row = 0; row < size; row++)
        matrix[17L * row] = row;
}
/* { dg-final { scan-dump loop2_unroll {loop unrolled} } } */
/* { dg-final { balanced } } */
