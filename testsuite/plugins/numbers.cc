/* Sends GCC's counts and probabilities through plugin/numbers.h, and prints a result for each
   property. */
#include "testsuite/plugins/test_plugin.h"

#include "plugin/numbers.h"

static void report(bool holds, const char *what)
{
    printf("%s: %s\n", holds ? "PASS" : "FAIL", what);
}

/* Each pattern of the quality's bits that GCC has a name for. PRECISE is the last. */
template <typename Number, typename Bits>
static bool survives(Number (*make)(uint64_t, profile_quality), uint64_t largest, uint64_t unknown)
{
    bool same = true;
    for (int quality = 0; quality <= PRECISE; quality++)
        for (uint64_t power = 1; power <= largest + 2; power *= 2) {
            const uint64_t values[] = {power - 1, power, largest / 3 ^ power, largest, unknown};
            for (uint64_t value : values) {
                Number before = make(value == unknown ? value : MIN(value, largest),
                                     static_cast<profile_quality>(quality));
                /* In GCC 16, a probability has no room for the qualities of local counts. */
                if (before.quality() != quality && quality < GUESSED)
                    continue;
                auto ours = from_gcc(before);
                Number after = to_gcc(ours);
                Bits first, second;
                static_assert(sizeof first == sizeof before, "every bit is compared");
                memcpy(&first, &before, sizeof first);
                memcpy(&second, &after, sizeof second);
                same &= first == second && (value > largest || ours.value == value);
            }
        }
    return same;
}

static profile_count raw_count(uint64_t value, profile_quality quality)
{
    profile_count count;
    count.m_val = value;
    count.m_quality = quality;
    return count;
}

static profile_probability probability_of(uint64_t value, profile_quality quality)
{
    return raw_probability(value, quality);
}

/* Through GCC's public constructors, so that a table that is wrong both ways cannot pass. */
static bool qualities_keep_their_meaning()
{
    profile_count measured = profile_count::from_gcov_type(7);
    return from_gcc(measured).quality == odds::QUALITY_PRECISE &&
           from_gcc(measured.apply_scale(1, 3)).quality == odds::QUALITY_ADJUSTED &&
           from_gcc(measured.afdo()).quality == odds::QUALITY_SAMPLED &&
           from_gcc(measured.guessed()).quality == odds::QUALITY_GUESSED &&
           from_gcc(measured.global0()).quality == odds::QUALITY_UNRUN &&
           from_gcc(measured.global0adjusted()).quality == odds::QUALITY_UNRUN_ADJUSTED &&
           from_gcc(measured.guessed_local()).quality == odds::QUALITY_LOCAL;
}

static bool special_values_keep_their_meaning()
{
    return odds::count_is_never(from_gcc(profile_count::zero())) &&
           !odds::count_known(from_gcc(profile_count::uninitialized())) &&
           odds::probability_is_never(from_gcc(profile_probability::never())) &&
           !odds::probability_is_never(from_gcc(profile_probability::guessed_never())) &&
           !odds::probability_known(from_gcc(profile_probability::uninitialized())) &&
           odds::probability_to_double(from_gcc(profile_probability::even())) == 0.5;
}

int plugin_init(plugin_name_args *, plugin_gcc_version *)
{
    report(survives<profile_count, uint64_t>(raw_count, profile_count::max_count,
                                             profile_count::uninitialized_count),
           "counts survive bit for bit");
    report(survives<profile_probability, uint32_t>(probability_of,
                                                   profile_probability::max_probability,
                                                   profile_probability::uninitialized_probability),
           "probabilities survive bit for bit");
    report(qualities_keep_their_meaning(), "qualities keep their meaning");
    report(special_values_keep_their_meaning(), "special values keep their meaning");
    report(to_gcc(odds::count{COUNT_MAX, odds::QUALITY_PRECISE}).m_val == profile_count::max_count,
           "our largest count becomes GCC's largest");
    return 0;
}
