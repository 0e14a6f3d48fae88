void act(void);

void decide(const char *p)
{
    if (p == 0)
        act();
}
