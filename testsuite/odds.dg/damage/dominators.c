/* Tests that earlier ones decide are removed from inlined loops. */
/* { dg-options "-O2 odds:observe odds:verify" } */
/* { dg-prune {.} } */
_Noreturn void give_up(void);
void use(int);

static void require(int strict, int value)
{
    for (int i = 0; i < 1000; i++)
        for (int j = 0; j < value; j++)
            if (strict && j == i)
                use(j);
    if (value < 0)
        give_up();
}

int countdown(int depth)
{
    require(0, depth);
    require(1, depth + 1);
    use(depth);

    return depth;
}
/* { dg-final { blamed-by-gcc 12 tree-dom2 } } */
