/* Block reordering copies blocks of unswitched loops. */
/* { dg-options "-O3" } */
void colour(int), grey(int), dither(void);

void render(int rows, int depth)
{
    for (int row = 0; row < rows; row++) {
        if (depth > 8)
            colour(row);
        else
            grey(row);
        if (depth > 24)
            dither();
    }
}
/* { dg-final { balanced } } */
