#include "tool/short_number.h"

#include <math.h>
#include <stdio.h>

const char *short_number(double value)
{
    static char text[32];
    const char *unit = " kMGTPE";
    if (fabs(value) < 9999.5) {
        snprintf(text, sizeof text, fabs(value) < 99.95 ? "%.3g" : "%.0f", value);
        return fabs(value) < 0.001 && value != 0 ? "<0.001" : text;
    }
    for (; fabs(value) >= 999.5 && unit[1]; unit++)
        value /= 1000;
    snprintf(text, sizeof text, "%.3g%c", value, *unit);
    return text;
}
