#include "tool/verbs.h"

int profile_verb(int argc, char **argv)
{
    (void)argc;
    (void)argv;
    return EXIT_USAGE;
}
