/* Both terms are tested at once in GIMPLE, and by two jumps in RTL. If both hold 4% of the time, the
   first is taken to hold about a quarter of the time, and not, as GCC has it, on 52%. */
void corner(void);

void plot(int x, int y)
{
    if (__builtin_expect_with_probability((x == 3) & (y == 5), 1, 0.04))
        corner();
}
/* { dg-final { scan-dump alignments {\[26\.[0-9]% \(guessed\)\]} } } */
/* { dg-final { calls-per-entry plot corner 0.039 0.041 } } */
/* { dg-final { balanced } } */
