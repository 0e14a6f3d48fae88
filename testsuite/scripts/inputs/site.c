/* One hinted branch. */
void overflow(void);

void append(int used)
{
    if (__builtin_expect(used > 64, 0))
        overflow();
}
