/* Threading across tests of one value whose guesses contradict each other. */
void heat(void), cool(void), freeze(void), vent(void);

void regulate(long degrees)
{
    if (degrees < 18)
        heat();
    else
        cool();
    if (degrees == 0)
        freeze();
    if (degrees > 35)
        vent();
}
/* { dg-final { balanced } } */
