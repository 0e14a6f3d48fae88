/* Whole files. Each function returns null, or a message naming the file for the caller to free. */
#ifndef ODDS_PROFILE_FILES_H
#define ODDS_PROFILE_FILES_H

#include <stddef.h>

/* Readers see the old file or the new one, never a part. A link stays, and its target is replaced.
   A pipe or a device is written to. */
char *file_replace(const char *path, const void *bytes, size_t size);

/* The caller frees `*bytes`, which gets a zero byte at its end. Refuses a file over `limit`. */
char *file_read(const char *path, size_t limit, char **bytes, size_t *size);

/* Makes the folder and those above it. */
char *folder_make(const char *path);

#endif
