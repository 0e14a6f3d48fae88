/* A strongly hinted case is tested ahead of the jump table, and other switches are left alone. */
/* { dg-options "-O2 -fchecking" } */
void load(void), store(void), add(void), jump(void), call(void), halt(void), other(void);

#define OTHER_CASES                                                                                \
    case 10: load(); break;                                                                        \
    case 11: store(); break;                                                                       \
    case 13: jump(); break;                                                                        \
    case 14: call(); break;                                                                        \
    case 15: halt(); break

void usual(int opcode)
{
    switch (__builtin_expect(opcode, 12)) {
    case 12:
        add();
        break;
        OTHER_CASES;
    default: __builtin_unreachable();
    }
}

void weak(int weakly)
{
    switch (__builtin_expect_with_probability(weakly, 12, 0.4)) {
    case 12:
        add();
        break;
        OTHER_CASES;
    default: other();
    }
}

__attribute__((optimize("Os"))) void small(int for_size)
{
    switch (__builtin_expect(for_size, 12)) {
    case 12:
        add();
        break;
        OTHER_CASES;
    default: other();
    }
}
/* { dg-final { scan-dump optimized {if \(opcode_\d+\(D\) == 12\)} } } */
/* { dg-final { scan-dump-not optimized {if \((weakly|for_size)_\d+\(D\) == 12\)} } } */
/* { dg-final { calls-per-entry usual add 0.88 0.92 } } */
/* { dg-final { balanced } } */
