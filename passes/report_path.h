/* The name of a compilation's report. A later build of the same output gets the same one. */
#ifndef ODDS_PASSES_REPORT_PATH_H
#define ODDS_PASSES_REPORT_PATH_H

#include "passes/host.h"

/* `folder` is the working one. For a link, also removes the reports of the last link's partitions.
   The caller frees the path. */
char *report_path_claim(const struct unit *unit, const char *folder);

#endif
