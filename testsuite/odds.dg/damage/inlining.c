/* A constant argument folds a branch in a body with a very long loop. */
/* { dg-options "-O2 odds:observe odds:verify" } */
/* { dg-prune {.} } */
void use(int);

static void scan(const int *values, int verbose)
{
    if (verbose)
        for (int i = 0; i < 8; i++)
            use(i), use(i + 1), use(i + 2), use(i + 3), use(i + 4);
    for (;;) {
        use(*values++);
        if (__builtin_expect_with_probability(*values == 0, 1, 0.0001))
            break;
    }
}

void scan_loudly(const int *values)
{
    scan(values, 1);
    use(0);
}
/* { dg-final { blamed-by-gcc 12 tree-ch2 } } */
/* { dg-final { blamed-by-gcc 16 ipa-inline } } */
