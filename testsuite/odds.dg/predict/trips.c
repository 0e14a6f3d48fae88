/* Loops with a counter. */
void take(int), act(void);
int table[5];

void constant_ends(void)
{
    /* { dg-branch {known_trips false unlikely wins} {loop_exit false overruled} } */
    for (int i = 0; i < 40; i++)
        take(i);
}
/* { dg-final { calls-per-entry constant_ends take 38 42 } } */

void unknown_end(int n)
{
    /* { dg-branch {counted_loop_exit false unlikely wins} {no retry_loop} {no known_trips} {no guessed_trips} {no bounded_trips} {no recursive_loop_exit} } */
    for (int i = 0; i < n; i++)
        take(i);
}

void bounded_by_an_array(int n)
{
    /* { dg-branch {bounded_trips false unlikely wins} {no known_trips} } */
    for (int i = 0; i < n; i++)
        take(table[i]);
}

void exit_on_some_trips(const int *ready)
{
    for (int i = 0;; i++) {
        take(i);
        if (ready[i]) {
            act();
            /* { dg-branch {guessed_trips true unlikely wins} {no known_trips} } */
            if (i >= 30)
                break;
        }
    }
}

void compares_the_counter(int mark)
{
    for (int i = 0; i < 50; i++) {
        /* { dg-branch {counter_compare true likely wins} {no loop_exit} } */
        if (i < 45)
            take(i);
        /* { dg-branch {counter_equal true unlikely} {no counter_compare} } */
        if (i == mark)
            act();
    }
}
/* Within 10% of 45. GCC 16 threads a path that it later folds, and the trips guessed for it go. */
/* { dg-final { calls-per-entry compares_the_counter take 40.5 49.5 } } */
