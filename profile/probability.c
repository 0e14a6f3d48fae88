#include "profile/probability.h"

static struct probability saturated(uint64_t value, enum quality quality)
{
    return (struct probability){value < PROBABILITY_ONE ? (uint32_t)value : PROBABILITY_ONE,
                                quality};
}

struct probability probability_unknown(void)
{
    return (struct probability){PROBABILITY_UNKNOWN, QUALITY_UNINITIALIZED};
}

struct probability probability_from_double(double value, enum quality quality)
{
    value = value > 1 ? 1 : value > 0 ? value : 0;
    return saturated(((uint64_t)(value * 2 * PROBABILITY_ONE) + 1) / 2, quality);
}

struct probability probability_add(struct probability a, struct probability b)
{
    if (!probability_known(a) || !probability_known(b))
        return probability_unknown();
    return saturated((uint64_t)a.value + b.value, quality_weaker(a.quality, b.quality));
}

struct probability probability_subtract(struct probability a, struct probability b)
{
    if (!probability_known(a) || !probability_known(b))
        return probability_unknown();
    return saturated(a.value > b.value ? a.value - b.value : 0,
                     quality_weaker(a.quality, b.quality));
}

enum order probability_compare(struct probability a, struct probability b)
{
    if (!probability_known(a) || !probability_known(b))
        return ORDER_UNKNOWN;
    return a.value < b.value ? ORDER_LESS : a.value > b.value ? ORDER_GREATER : ORDER_EQUAL;
}
