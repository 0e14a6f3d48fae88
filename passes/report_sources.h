/* The report's line on the files that its other lines point into. */
#ifndef ODDS_PASSES_REPORT_SOURCES_H
#define ODDS_PASSES_REPORT_SOURCES_H

#include "passes/host.h"

#include <jansson.h>

/* Notes the record's file, if it has one. */
void report_sources_note(const json_t *record);

json_t *report_sources(const struct unit *unit);

#endif
