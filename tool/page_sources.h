/* The page's annotated source. */
#ifndef ODDS_TOOL_PAGE_SOURCES_H
#define ODDS_TOOL_PAGE_SOURCES_H

#include "predict/predictor.h"
#include "tool/overview.h"
#include "tool/recordings.h"

/* The files that the page shows. All zeroes is an empty one. */
struct page_sources {
    ARRAY(int) files;
    struct index_map chosen;
    /* Those that there was no room for. */
    int omitted;
};

/* Takes the files that match `glob`, which may be null, by the weight of their findings. */
void page_sources_choose(struct page_sources *shown, const struct overview *overview,
                         const char *glob);
struct file_filter page_sources_filter(struct page_sources *shown);

/* A list of files, each with `name`, `changed`, `text` as a list of lines or null, and `notes` as
   in line_notes.h, to which each line's `branches` are added. */
json_t *page_sources_json(struct page_sources *shown, const struct overview *overview,
                          const struct report_paths *paths, const struct recordings *recordings,
                          const struct predictor *predictor);

void page_sources_free(struct page_sources *shown);

#endif
