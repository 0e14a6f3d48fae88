/* GCC counts the labels of a computed goto as entries of the function, and the goto's edges as never
   taken. The labels' counts must hold, and lead to the true number of calls. */
/* { dg-train "-O2 -fprofile-arcs" } */
/* { dg-options "-O2 -fbranch-probabilities" } */
static volatile int sink;

__attribute__((noipa)) void add(void)
{
    sink++;
}

__attribute__((noipa)) void clear(void)
{
    sink = 0;
}

__attribute__((noipa)) void interpret(const char *code)
{
    static void *const steps[] = {&&stop, &&adding, &&clearing};
    goto *steps[(int)*code++];
adding:
    add();
    goto *steps[(int)*code++];
clearing:
    clear();
    goto *steps[(int)*code++];
stop:
    return;
}

int main(void)
{
    for (int i = 0; i < 1000; i++)
        interpret("\1\1\1\2\1\1\1\2\1");
    return 0;
}
/* { dg-final { calls-per-entry interpret add 6.9 7.1 } } */
/* { dg-final { calls-per-entry interpret clear 1.9 2.1 } } */
/* { dg-final { balanced } } */
