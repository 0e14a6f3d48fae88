#include "plugin/callees.h"

const struct odds::host_calls gcc_calls = {};

void calls_register(const char *)
{
}
