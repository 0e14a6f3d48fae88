/* A helper returns a hinted value, and only the interprocedural inliner takes it. */
/* { dg-options "-O2 -fdump-ipa-inline-optimized" } */
void probe(int), refill(void), consume(void);

static inline int ran_dry(const unsigned *level)
{
    for (int port = 0; port < 3; port++) {
        probe(port);
        probe(port + 10);
        probe(port + 20);
        probe(port + 30);
    }
    return __builtin_expect(*level < 16, 0);
}

void drain(const unsigned *level)
{
    if (ran_dry(level))
        refill();
    else
        consume();
}
/* { dg-final { scan-dump inline {Inlined ran_dry.* into drain} } } */
/* { dg-final { calls-per-entry drain refill 0.08 0.11 } } */
/* { dg-final { balanced } } */
