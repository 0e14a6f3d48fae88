/* Heuristics that know a common way of writing things. */
struct options {
    int loud;
};
int attempt(void);
void act(void), other(void), report_error(void), grow_table(void);

void retry(void)
{
    /* { dg-branch {retry_loop false likely wins} } */
    while (attempt() < 0)
        act();
}

int order(long a, long b)
{
    /* { dg-branch {three_way_compare true unlikely wins} } */
    if (a < b)
        return -1;
    if (a > b)
        return attempt();
    act();
    return 0;
}

int range_check(long a, long b)
{
    /* { dg-branch {no three_way_compare} {no below_limit} } */
    if (a < b)
        return -1;
    return attempt();
}

void flags(const struct options *options, int argument)
{
    /* { dg-branch {flag_clear false likely} {no error_call} {no upkeep_call} } */
    if (options->loud)
        act();
    /* { dg-branch {no flag_clear} } */
    if (argument)
        other();
}

void limits(int used, int capacity, int a)
{
    /* { dg-branch {below_limit false likely} {upkeep_call true unlikely} } */
    if (used >= capacity)
        grow_table();
    /* { dg-branch {error_call true unlikely} {no repeated_test} } */
    if (a > 7)
        report_error();
}

void asks_again(const struct options *options)
{
    if (options->loud > 7) {
        act();
        /* { dg-branch {repeated_test true likely} } */
        if (options->loud > 7)
            other();
    }
}
