/* The graphs before a pass, after it and after repair, for a build's worst damage. */
#ifndef ODDS_TOOL_PICTURES_H
#define ODDS_TOOL_PICTURES_H

#include "tool/overview.h"

/* A list, with what was not repaired first and then the heaviest. Each has `pass`, `function`,
   `file`, `line`, `weight`, `text`, `measured` and `left`, and SVG in `before`, `after` and
   `repaired`. Without Graphviz there is no SVG, and stderr says so. */
json_t *pictures_load(const struct overview *overview, const struct report_paths *paths);

#endif
