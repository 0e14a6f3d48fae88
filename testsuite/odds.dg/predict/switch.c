/* Many-way branches get real estimates. */
void digit(void), plus(void), minus(void), other(void);
_Noreturn void give_up(void);

void classify(int c)
{
    /* { dg-branch {default_case default} {many_cases case likely} {noreturn_call case unlikely wins} } */
    switch (c) {
    case '0' ... '9': digit(); break;
    case '+': plus(); break;
    case '-': minus(); break;
    case 0: give_up();
    default: other();
    }
}
/* { dg-final { calls-more-often classify digit plus } } */
/* { dg-final { calls-per-entry classify give_up 0 0.01 } } */

void interpret(const unsigned char *code)
{
    static const void *const labels[] = {&&add, &&subtract, &&fail, &&stop};
    goto *labels[*code++];
add:
    plus();
    goto *labels[*code++];
subtract:
    minus();
    goto *labels[*code++];
fail:
    give_up();
stop:
    other();
}
/* { dg-final { calls-more-often interpret plus other } } */
/* { dg-final { balanced } } */
