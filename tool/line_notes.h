/* What reports say about single lines, other than their branches and problems.

   A line's notes are a JSON object, as the page wants them:
     runs, measured   how often it runs: in training, or else for each call
     size, why        its size level, unless that is "no", and the reason
     calls            by callee: what the call may do, as a list of phrases
     repaired         damage that was put right: a list of function, subject, message and weight
     portable         for a function that starts here: its name, state, message and missed lines */
#ifndef ODDS_TOOL_LINE_NOTES_H
#define ODDS_TOOL_LINE_NOTES_H

#include "tool/report_files.h"
#include "tool/report_paths.h"

/* Gives an object from the absolute paths of the wanted files to objects from line numbers to
   notes. Passes over damaged reports in silence. */
json_t *line_notes_load(const struct report_paths *paths, struct file_filter filter);

/* A line's notes, which are added if there are none. */
json_t *line_notes_at(json_t *notes, int file, int line);

#endif
