/* A hint outranks every guess. */
void act(void), other(void), third(void);

void hinted(const char *p, int a, int b)
{
    /* { dg-branch {hint true likely wins} {pointer true overruled} {no front_end} {no loop_preheader} {no no_overflow} {no allocated} } */
    if (__builtin_expect(p == 0, 1))
        act();
    /* { dg-branch {hint true unlikely wins} } */
    if (__builtin_expect_with_probability(a > 7, 1, 0.25))
        other();
    switch (__builtin_expect(b, 3)) {
    case 1: __asm__(""); break;
    case 3: third(); break;
    case 5: __asm__("nop"); break;
    default: break;
    }
}
/* { dg-final { calls-per-entry hinted act 0.89 0.91 } } */
/* { dg-final { calls-per-entry hinted other 0.24 0.26 } } */
/* { dg-final { calls-per-entry hinted third 0.89 0.91 } } */
