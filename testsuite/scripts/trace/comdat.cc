/* Compiled twice, once with MAIN, so that the linker discards one copy of `tally`. */
extern volatile int sink;

__attribute__((noinline)) inline void tally(int i)
{
    if (__builtin_expect(i < 3, 0)) /* shared */
        sink = i;
    sink = 0;
}

void from_other_unit(int i);

#ifdef MAIN
volatile int sink;

int main()
{
    for (int i = 0; i < 100; i++) {
        tally(i);
        from_other_unit(i);
    }
    return 0;
}
#else
void from_other_unit(int i)
{
    tally(i);
}
#endif
