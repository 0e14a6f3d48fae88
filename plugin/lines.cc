#include "plugin/lines.h"

const struct odds::host_lines gcc_lines = {};
