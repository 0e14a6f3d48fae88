/* Vectorization adds an alias check, a scalar version and an epilogue. */
/* { dg-options "-O3 -fdump-tree-vect-optimized" } */
void mask(unsigned short *pixels, const unsigned short *stencil, int width)
{
    for (int x = 0; x < width; x++)
        pixels[x] &= stencil[x];
}
/* { dg-final { scan-dump vect {loop versioned for vectorization} } } */
/* { dg-final { balanced } } */
