/* Sums as JSON numbers. */
#ifndef ODDS_TOOL_JSON_WHOLE_H
#define ODDS_TOOL_JSON_WHOLE_H

#include <float.h>
#include <jansson.h>
#include <math.h>

/* Has no fraction if it is whole, and is finite even if the sum has overflowed. */
static inline json_t *json_whole(double value)
{
    return value == floor(value) && fabs(value) < 1e18
               ? json_integer((json_int_t)value)
               : json_real(fmin(fmax(value, -DBL_MAX), DBL_MAX));
}

#endif
