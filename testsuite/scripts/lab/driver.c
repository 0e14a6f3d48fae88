/* driver FAILURES [ROUNDS]: a round runs each branch of rates.c but the unused one 1000 times.
   `checked` is true FAILURES times, `hinted` 750 times, and `counted` ends its loop 20 times;
   `chosen` takes cases 1, 2 and 3 and the default 600, 300, 20 and 80 times. */
#include "rates.h"

#include <stdlib.h>

void report_error(void)
{
}

void work(void)
{
}

void rest(void)
{
}

int main(int argc, char **argv)
{
    long failures = strtol(argv[1], NULL, 10);
    for (long rounds = argc > 2 ? strtol(argv[2], NULL, 10) : 1; rounds--;)
        for (int i = 0; i < 1000; i++) {
            checked(i < failures);
            hinted(i < 750);
            chosen(i < 600 ? 1 : i < 900 ? 2 : i < 920 ? 3 : 0);
        }
    return 0;
}
