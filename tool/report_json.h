/* A build's overview for programs; docs/reading-reports.md describes both formats. */
#ifndef ODDS_TOOL_REPORT_JSON_H
#define ODDS_TOOL_REPORT_JSON_H

#include "tool/overview.h"

#define OVERVIEW_FORMAT "odds-overview"
enum { OVERVIEW_VERSION = 1 };

/* With at most this many findings of each kind. */
json_t *report_json(const struct overview *overview, int most);

json_t *report_sarif(const struct overview *overview);

#endif
