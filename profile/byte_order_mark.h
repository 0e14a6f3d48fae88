/* Some editors start a UTF-8 file with a mark, which readers pass over. */
#ifndef ODDS_PROFILE_BYTE_ORDER_MARK_H
#define ODDS_PROFILE_BYTE_ORDER_MARK_H

#include <string.h>

/* Of the mark that `text` starts with, or 0. */
static inline size_t byte_order_mark_length(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

#endif
