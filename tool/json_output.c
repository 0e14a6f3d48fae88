#include "tool/json_output.h"

#include <float.h>
#include <math.h>

json_t *json_whole(double value)
{
    return value == floor(value) && fabs(value) < 1e18
               ? json_integer((json_int_t)value)
               : json_real(fmin(fmax(value, -DBL_MAX), DBL_MAX));
}

void json_print(json_t *whole, int indent)
{
    json_dumpf(whole, stdout, JSON_INDENT(indent) | JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(whole);
}
