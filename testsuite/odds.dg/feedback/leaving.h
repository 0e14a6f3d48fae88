/* A quarter of the calls of `leave` do not return. The includer defines it and `main`. */
#include "marks.h"

static void leave(int round);

__attribute__((noipa)) static void attempt(int round)
{
    first();
    leave(round);
    if (round % 2)
        second();
}
