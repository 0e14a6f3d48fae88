#include "plugin/sizes.h"

const struct odds::host_sizes gcc_sizes = {};

void sizes_register(const char *)
{
}
