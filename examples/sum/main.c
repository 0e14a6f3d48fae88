/* The program that the guides build: adds up the numbers on standard input, one to a line. */
#include "parse.h"

#include <stdio.h>

/* The hint is wrong on purpose, for the guides to find. */
#define likely(condition) __builtin_expect(!!(condition), 1)

int main(void)
{
    char line[80];
    unsigned long number, sum = 0;
    while (fgets(line, sizeof line, stdin)) {
        if (likely(line[0] == '#'))
            fputs(line, stdout);
        else if (parse_number(line, &number))
            sum += number;
        else
            return 1;
    }
    printf("%lu\n", sum);
    return 0;
}
