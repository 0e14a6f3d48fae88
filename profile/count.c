#include "profile/count.h"

static struct count saturated(uint64_t value, enum quality quality)
{
    return (struct count){value < COUNT_MAX ? value : COUNT_MAX, quality};
}

struct count count_unknown(void)
{
    return (struct count){COUNT_UNKNOWN, QUALITY_UNINITIALIZED};
}

struct count count_never(void)
{
    return (struct count){0, QUALITY_PRECISE};
}

struct count count_from_double(double value, enum quality quality)
{
    value = value > (double)COUNT_MAX ? (double)COUNT_MAX : value > 0 ? value : 0;
    return saturated(((uint64_t)(value * 2) + 1) / 2, quality);
}

struct count count_add(struct count a, struct count b)
{
    if (!count_known(a) || !count_known(b))
        return count_unknown();
    return saturated(a.value + b.value, quality_weaker(a.quality, b.quality));
}

struct count count_subtract(struct count a, struct count b)
{
    if (count_is_never(a))
        return a;
    if (!count_known(a) || !count_known(b))
        return count_unknown();
    return saturated(a.value > b.value ? a.value - b.value : 0,
                     quality_weaker(a.quality, b.quality));
}

struct count count_apply(struct count c, struct probability p)
{
    if (count_is_never(c) || probability_is_never(p))
        return count_never();
    if (!count_known(c) || !probability_known(p))
        return count_unknown();
    /* In two halves, because the whole product needs 88 bits. */
    uint64_t high = c.value / PROBABILITY_ONE * p.value;
    uint64_t low = (c.value % PROBABILITY_ONE * p.value + PROBABILITY_ONE / 2) / PROBABILITY_ONE;
    return saturated(high + low, quality_weaker(c.quality, p.quality));
}

enum order count_compare(struct count a, struct count b)
{
    if (!count_known(a) || !count_known(b))
        return ORDER_UNKNOWN;
    bool same_scale = (a.quality >= QUALITY_GUESSED) == (b.quality >= QUALITY_GUESSED);
    if (!same_scale && !count_is_never(a) && !count_is_never(b))
        return ORDER_UNKNOWN;
    return a.value < b.value ? ORDER_LESS : a.value > b.value ? ORDER_GREATER : ORDER_EQUAL;
}
