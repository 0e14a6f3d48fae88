/* Heuristics that look at how an arm leaves. */
int work(void);
char *text(void);
void act(void);

void early(int a)
{
    /* { dg-branch {early_return true unlikely} {no goto} {no constant_return} } */
    if (a > 7)
        return;
    act();
}

void not_early(int a)
{
    /* { dg-branch {no early_return} } */
    if (a > 7)
        act();
    act();
}

char *null(int a)
{
    /* { dg-branch {null_return true unlikely} {no negative_return} } */
    if (a > 7)
        return 0;
    return text();
}

int zero(int a)
{
    /* { dg-branch {no null_return} {no negative_return} {no constant_return} } */
    if (a > 7)
        return 0;
    return work();
}

int error_code(int a)
{
    /* { dg-branch {negative_return true unlikely} {no constant_return} } */
    if (a > 7)
        return -22;
    return work();
}

int comparator(int a, int b)
{
    /* Here -1 is an ordinary answer. */
    /* { dg-branch {no negative_return} } */
    if (a < b)
        return -1;
    return work();
}

int constant(int a)
{
    /* { dg-branch {constant_return true unlikely} {no null_return} } */
    if (a > 7)
        return 40;
    return work();
}

void jump(int a)
{
    /* { dg-branch {goto true unlikely} {no continue} } */
    if (a > 7)
        goto finish;
    work();
finish:
    act();
}
