/* GCC's probabilities and counts to ours and back, bit for bit. GCC's own constructors round and
   change qualities, so this reads private fields; see -fno-access-control in build.mk. */
#ifndef ODDS_PLUGIN_NUMBERS_H
#define ODDS_PLUGIN_NUMBERS_H

#include "plugin/core.h"

/* Both ways, by name, because 16 renumbered them. */
struct quality_table {
    uint8_t ours[PRECISE + 1] = {}, theirs[odds::QUALITY_PRECISE + 1] = {};

    constexpr void pair(profile_quality gcc_quality, odds::quality quality)
    {
        ours[gcc_quality] = quality;
        theirs[quality] = gcc_quality;
    }

    constexpr quality_table()
    {
        pair(UNINITIALIZED_PROFILE, odds::QUALITY_UNINITIALIZED);
        pair(GUESSED_LOCAL, odds::QUALITY_LOCAL);
        /* Before 16 this is another name for the next, which then overrules it. */
        pair(GUESSED_GLOBAL0_AFDO, odds::QUALITY_UNRUN_SAMPLED);
        pair(GUESSED_GLOBAL0_ADJUSTED, odds::QUALITY_UNRUN_ADJUSTED);
        pair(GUESSED_GLOBAL0, odds::QUALITY_UNRUN);
        pair(GUESSED, odds::QUALITY_GUESSED);
        pair(AFDO, odds::QUALITY_SAMPLED);
        pair(ADJUSTED, odds::QUALITY_ADJUSTED);
        pair(PRECISE, odds::QUALITY_PRECISE);
    }
};

static constexpr quality_table qualities;

inline odds::quality from_gcc(profile_quality quality)
{
    return (odds::quality)qualities.ours[quality];
}

inline profile_quality to_gcc(odds::quality quality)
{
    return (profile_quality)qualities.theirs[quality];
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
