#ifndef PARSE_H
#define PARSE_H

#include <stdbool.h>

/* Reads a line of digits and separators. Complains, and gives false, if it holds anything else. */
bool parse_number(const char *line, unsigned long *number);

#endif
