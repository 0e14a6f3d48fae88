/* The hint is for the whole condition, not for each of its terms. */
int valid(int field);
void accept(void), reject(void);

void validate(void)
{
    if (__builtin_expect(valid(0) && valid(1) && valid(2) && valid(3) && valid(4) && valid(5), 1))
        accept();
    else
        reject();
}
/* { dg-final { calls-per-entry validate reject 0.08 0.11 } } */
/* { dg-final { balanced } } */
