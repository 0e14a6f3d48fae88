#include "passes/portable.h"

bool portable_is_in_use(void)
{
    return false;
}
