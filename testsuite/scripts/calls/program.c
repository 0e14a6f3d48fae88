/* With work.c, a program whose calls can be counted by hand: hints fix every probability. */
#include <stdio.h>
#include <stdlib.h>

#define CALLEE __attribute__((noinline, noclone))

void set_up(void);
void step(int);
int walk(int);
extern volatile int state;

CALLEE static void explain(int code)
{
    printf("code %d\n", code % 1000);
}

CALLEE static void say_why(int code)
{
    printf("why %d\n", code % 1000);
}

CALLEE __attribute__((noreturn)) static void give_up(int code)
{
    explain(code);
    abort();
}

CALLEE static void log_error(int code)
{
    fprintf(stderr, "error %d\n", code % 1000);
}

/* Named like an error, but mostly does nothing. */
CALLEE static void check_error(int code)
{
    if (__builtin_expect_with_probability(code < 0, 1, 0.1))
        log_error(code);
}

/* Does not return, and is the program's whole work. */
CALLEE __attribute__((noreturn)) static void serve(void)
{
    for (int i = 0; i < 20; i++) {
        step(i);
        check_error(state);
    }
    exit(walk(state) < 0);
}

int main(int count, char **words)
{
    (void)words;
    set_up();
    if (__builtin_expect_with_probability(count > 9, 1, 0.001))
        give_up(count);
    if (__builtin_expect_with_probability(state > 9, 1, 0.002)) {
        say_why(state);
        exit(2);
    }
    serve();
}
