/* A path that is threaded past a test carries more than the test's arm had. */
/* { dg-options "-O2 odds:observe odds:verify" } */
/* { dg-prune {.} } */
void small(void), large(void), huge(void);

void classify(unsigned size, int *seen)
{
    if (*seen && size < 16)
        small();
    else if (size < 8 || *seen)
        large();
    if (size > 99 && size != 128)
        huge();
}
/* { dg-final { blamed-by-gcc 12 tree-threadfull1 } } */
/* { dg-final { blamed-by-gcc 16 tree-threadfull1 } } */
