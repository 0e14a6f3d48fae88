/* GCC's headers, in an order that works, and what differs between versions 11 to 16. */
#ifndef ODDS_PLUGIN_GCC_H
#define ODDS_PLUGIN_GCC_H

// clang-format off
#include "gcc-plugin.h"
#include "bversion.h"
#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "gimple.h"
#include "cfghooks.h"
#include "tree-pass.h"
#include "ssa.h"
#include "memmodel.h"
#include "emit-rtl.h"
#include "cgraph.h"
#include "context.h"
#include "pass_manager.h"
#include "diagnostic.h"
#include "gimple-iterator.h"
#include "gimple-predict.h"
#include "tree-cfg.h"
#include "cfgloop.h"
#include "cfgrtl.h"
#include "sreal.h"
#include "output.h"
#include "opts.h"
#include "stringpool.h"
#include "attribs.h"
#include "calls.h"
#include "tree-inline.h"
#include "fold-const.h"
#include "predict.h"
#include "coverage.h"
#include "profile.h"
#include "value-prof.h"
#include "alloc-pool.h"
#include "symbol-summary.h"
#include "ipa-utils.h"
#if BUILDING_GCC_MAJOR >= 14
#include "ipa-cp.h"
#endif
#include "ipa-prop.h"
#include "ipa-fnsummary.h"
#include "attr-fnspec.h"
#include "ipa-modref-tree.h"
#include "ipa-modref.h"
#include "langhooks.h"
#include "toplev.h"
#include "version.h"
#if BUILDING_GCC_MAJOR >= 12
#include "value-query.h"
#endif
// clang-format on

/* libiberty's, which every front end exports but no installed header declares. */
extern "C" char *cplus_demangle_v3(const char *mangled, int options);

#if BUILDING_GCC_MAJOR < 16
/* Stands in for the quality that 16 added; no count has it. */
#define GUESSED_GLOBAL0_AFDO static_cast<profile_quality>(GUESSED_GLOBAL0_ADJUSTED)

inline profile_probability raw_probability(uint32_t value, profile_quality quality)
{
    profile_probability probability;
    probability.m_val = value;
    probability.m_quality = quality;
    return probability;
}
#else
inline profile_probability raw_probability(uint32_t value, profile_quality quality)
{
    return profile_probability(value, quality);
}
#endif

/* Sets what -Werror sets, and returns what it was. */
inline bool exchange_warnings_are_errors(bool value)
{
#if BUILDING_GCC_MAJOR < 14
    bool &setting = global_dc->warning_as_error_requested;
#else
    bool &setting = global_dc->m_warning_as_error_requested;
#endif
    std::swap(setting, value);
    return value;
}

/* What each of an argument's EAF_ flags rules out, by the names of `enum use`. */
#if BUILDING_GCC_MAJOR < 12
#define ARGUMENT_FLAGS(X)                                                                          \
    X(EAF_UNUSED, ANY)                                                                             \
    X(EAF_DIRECT, READ_INDIRECTLY)                                                                 \
    X(EAF_DIRECT, CLOBBERED_INDIRECTLY)                                                            \
    X(EAF_NOCLOBBER, CLOBBERED)                                                                    \
    X(EAF_NOESCAPE, ESCAPES)                                                                       \
    X(EAF_NODIRECTESCAPE, ESCAPES_DIRECTLY)
#else
#define ARGUMENT_FLAGS(X)                                                                          \
    X(EAF_UNUSED, ANY)                                                                             \
    X(EAF_NO_DIRECT_READ, READ_DIRECTLY)                                                           \
    X(EAF_NO_INDIRECT_READ, READ_INDIRECTLY)                                                       \
    X(EAF_NO_DIRECT_CLOBBER, CLOBBERED_DIRECTLY)                                                   \
    X(EAF_NO_INDIRECT_CLOBBER, CLOBBERED_INDIRECTLY)                                               \
    X(EAF_NO_DIRECT_ESCAPE, ESCAPES_DIRECTLY)                                                      \
    X(EAF_NO_INDIRECT_ESCAPE, ESCAPES_INDIRECTLY)                                                  \
    X(EAF_NOT_RETURNED_DIRECTLY, RETURNED_DIRECTLY)                                                \
    X(EAF_NOT_RETURNED_INDIRECTLY, RETURNED_INDIRECTLY)
#endif

inline bool calls_interposable([[gnu::unused]] const modref_summary *summary)
{
#if BUILDING_GCC_MAJOR < 12
    return false;
#else
    return summary->calls_interposable;
#endif
}

/* As GCC makes one for counts that are exact. */
inline gcov_summary *new_program_summary(unsigned runs, gcov_type largest_count)
{
    gcov_summary *summary = XCNEW(gcov_summary);
    summary->runs = runs;
    summary->sum_max = largest_count;
#if BUILDING_GCC_MAJOR >= 16
    summary->cutoff = 1;
#endif
    return summary;
}

/* The range of an integer SSA name that holds throughout the function. */
inline bool known_range(tree name, wide_int *low, wide_int *high)
{
#if BUILDING_GCC_MAJOR < 12
    return get_range_info(name, low, high) == VR_RANGE;
#else
    int_range<2> range;
    if (!get_global_range_query()->range_of_expr(range, name) || range.undefined_p())
        return false;
    *low = range.lower_bound();
    *high = range.upper_bound();
    return true;
#endif
}

#endif
