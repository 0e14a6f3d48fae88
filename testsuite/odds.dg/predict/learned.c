/* The default predictor: the model judges what nothing stronger decides, and idioms still hold. */
/* { dg-options "-O2 odds:dump" } */
void *take_buffer(void);
void wait_a_bit(void), report_error(const char *), before(void), after(void), use(int *);

void *insist(void)
{
    for (;;) {
        void *buffer = take_buffer();
        if (buffer)
            return buffer;
        wait_a_bit();
    }
}

int order(long left, long right, int tie)
{
    if (left < right) {
        before();
        return -1;
    }
    if (left > right) {
        after();
        return 1;
    }
    return tie;
}

int consume(int *item)
{
    if (!item) {
        report_error("no item");
        return -1;
    }
    use(item);
    return 0;
}
/* { dg-final { scan-dump odds {by Dempster-Shafer of learned} } } */
/* { dg-final { calls-per-entry insist wait_a_bit 0.001 0.5 } } */
/* { dg-final { calls-per-entry order before 0.1 0.6 } } */
/* { dg-final { calls-per-entry consume report_error 0.0001 0.1 } } */
