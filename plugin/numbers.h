/* GCC's probabilities and counts to ours and back, bit for bit. GCC's own constructors round and
   change qualities, so this reads private fields; see -fno-access-control in build.mk. */
#ifndef ODDS_PLUGIN_NUMBERS_H
#define ODDS_PLUGIN_NUMBERS_H

#include "plugin/core.h"

/* By name, because 16 renumbered them. */
inline odds::quality from_gcc(profile_quality quality)
{
    return quality == PRECISE                    ? odds::QUALITY_PRECISE
           : quality == GUESSED_LOCAL            ? odds::QUALITY_LOCAL
           : quality == GUESSED                  ? odds::QUALITY_GUESSED
           : quality == ADJUSTED                 ? odds::QUALITY_ADJUSTED
           : quality == AFDO                     ? odds::QUALITY_SAMPLED
           : quality == GUESSED_GLOBAL0          ? odds::QUALITY_UNRUN
           : quality == GUESSED_GLOBAL0_ADJUSTED ? odds::QUALITY_UNRUN_ADJUSTED
           : quality == GUESSED_GLOBAL0_AFDO     ? odds::QUALITY_UNRUN_SAMPLED
                                                 : odds::QUALITY_UNINITIALIZED;
}

inline profile_quality to_gcc(odds::quality quality)
{
    switch (quality) {
    case odds::QUALITY_LOCAL: return GUESSED_LOCAL;
    case odds::QUALITY_UNRUN_SAMPLED: return GUESSED_GLOBAL0_AFDO;
    case odds::QUALITY_UNRUN_ADJUSTED: return GUESSED_GLOBAL0_ADJUSTED;
    case odds::QUALITY_UNRUN: return GUESSED_GLOBAL0;
    case odds::QUALITY_GUESSED: return GUESSED;
    case odds::QUALITY_SAMPLED: return AFDO;
    case odds::QUALITY_ADJUSTED: return ADJUSTED;
    case odds::QUALITY_PRECISE: return PRECISE;
    default: return UNINITIALIZED_PROFILE;
    }
}

static_assert(profile_probability::max_probability == PROBABILITY_ONE, "GCC's scale has changed");

inline odds::probability from_gcc(profile_probability p)
{
    return {p.initialized_p() ? (uint32_t)p.m_val : PROBABILITY_UNKNOWN, from_gcc(p.quality())};
}

inline profile_probability to_gcc(odds::probability p)
{
    return raw_probability(
        odds::probability_known(p) ? p.value : profile_probability::uninitialized_probability,
        to_gcc(p.quality));
}

inline odds::count from_gcc(profile_count c)
{
    return {c.initialized_p() ? (uint64_t)c.m_val : COUNT_UNKNOWN, from_gcc(c.quality())};
}

inline profile_count to_gcc(odds::count c)
{
    profile_count result;
    result.m_val = odds::count_known(c) ? MIN(c.value, profile_count::max_count)
                                        : profile_count::uninitialized_count;
    result.m_quality = to_gcc(c.quality);
    return result;
}

#endif
