/* A sparse switch becomes bit tests and comparisons. */
void blank(void), bracket(void), mark(void), separator(void);

void classify(unsigned code)
{
    // clang-format off
    switch (code) {
    case 9: case 11: case 13: case 28: case 32: blank(); break;
    case 40: case 42: case 60: case 62: bracket(); break;
    case 0x2028: separator(); break;
    case 0xfeff: mark(); break;
    default: break;
    }
    // clang-format on
}
/* { dg-final { balanced } } */
