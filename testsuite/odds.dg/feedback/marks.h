/* Calls that stay calls, for the dump checks to count. */
static volatile int marks;

__attribute__((noipa)) static void first(void)
{
    marks += 1;
}

__attribute__((noipa)) static void second(void)
{
    marks += 2;
}
