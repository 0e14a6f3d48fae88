/* Counts and weights in a few characters. */
#ifndef ODDS_TOOL_SHORT_NUMBER_H
#define ODDS_TOOL_SHORT_NUMBER_H

/* Such as 0.25, 950 or 1.2M, in a buffer that the next call reuses. */
const char *short_number(double value);

#endif
