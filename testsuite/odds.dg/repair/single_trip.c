/* After inlining, a loop turns out to run once. Its body must not keep a loop's count. */
void emit(long), flush(void);
struct batch {
    long copies;
};

static inline void print(const struct batch *batch)
{
    long left = batch->copies;
    do {
        emit(left);
        emit(left * 2);
        emit(left * 3);
        emit(left * 5);
        emit(left * 7);
        emit(left * 11);
        flush();
    } while (--left > 0);
}

void print_many(const struct batch *batch)
{
    print(batch);
}

void print_proof(struct batch *batch, int asked)
{
    if (__builtin_expect_with_probability(asked, 0, 0.5)) {
        batch->copies = 1;
        print(batch);
    }
}
/* { dg-final { calls-per-entry print_proof flush 0.49 0.51 } } */
/* { dg-final { balanced } } */
