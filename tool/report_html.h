/* A build's report as one page, which needs no other file. Its markup, style and script are in
   tool/page/. */
#ifndef ODDS_TOOL_REPORT_HTML_H
#define ODDS_TOOL_REPORT_HTML_H

#include "predict/choose.h"
#include "tool/overview.h"

struct page_options {
    /* The page, or a folder to put index.html in. */
    const char *path;
    const char *folder, *other_folder;
    /* A glob for the files to annotate, or null. */
    const char *sources;
    struct choices choices;
    bool has_predict;
};

/* `other` may be null. Sets `*damaged` if a report turns out to be so. Returns null, or a message
   for the caller to free. */
char *report_write_html(const struct overview *overview, const struct overview *other,
                        const struct report_paths *paths, const struct page_options *options,
                        bool *damaged);

#endif
