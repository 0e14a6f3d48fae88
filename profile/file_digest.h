/* Tells whether a source file has changed. It guards against accidents, not against forgery. */
#ifndef ODDS_PROFILE_FILE_DIGEST_H
#define ODDS_PROFILE_FILE_DIGEST_H

#include <stddef.h>

/* The bytes of a source file for the caller to free, or null. A pipe or a device gives null, since
   reading it again could block. */
char *source_read(const char *path, size_t *size);

/* 16 hex digits for the caller to free, or null if `source_read` gives nothing. Reports store them,
   so the function must stay as it is. */
char *file_digest(const char *path);

#endif
