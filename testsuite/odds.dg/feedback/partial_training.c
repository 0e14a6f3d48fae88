/* A mode that training skips is predicted, and the one that it ran keeps its counts. */
/* { dg-train "-O2 -fprofile-generate" } */
/* { dg-options "-O2 -fprofile-use -fprofile-partial-training -fchecking odds:verify=warn" } */
static volatile unsigned sink;

__attribute__((noipa)) void trained(unsigned value)
{
    sink = value;
}

static void skipped_helper(unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        sink = i * i % 1001;
}

__attribute__((noipa)) void work(int mode, unsigned count)
{
    if (mode == 1)
        for (unsigned i = 0; i < count; i++)
            for (unsigned j = 0; j < i; j++)
                sink = i * j % 1000;
    else if (mode == 2)
        skipped_helper(count);
    else
        for (unsigned i = 0; i < count; i++)
            trained(i);
}

int main(int argc, char **argv)
{
    for (int round = 0; round < 100; round++)
        work(argc - 1, 100000);
    for (int i = 1; i < argc; i++)
        sink = (unsigned)argv[i][0] % 1003;
}
/* { dg-final { calls-in-all work trained 10000000 } } */
/* { dg-final { scan-dump-not alignments {u?mod:SI} } } */
