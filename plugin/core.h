/* The C part of odds. It has a namespace because GCC has its own edge, loop and graph. */
#ifndef ODDS_PLUGIN_CORE_H
#define ODDS_PLUGIN_CORE_H

#include "plugin/gcc.h"

#include <stdbool.h>

namespace odds
{
extern "C" {
#include "passes/host_calls.h"
#include "passes/host_clients.h"
#include "passes/host_feedback.h"
#include "passes/host_lines.h"
#include "passes/host_sizes.h"
#include "passes/options.h"
#include "passes/portable.h"
#include "passes/probe.h"
#include "passes/promotions.h"
#include "passes/roster.h"
#include "passes/usage.h"
#include "passes/watch.h"
#include "profile/index_map.h"
}
} // namespace odds

/* The function that the host table works on. It need not be `cfun`. */
extern function *subject;

/* The CFG exists before it is built and after it is freed, but is not to be trusted then. */
inline bool subject_choose(function *candidate)
{
    subject = candidate;
    return subject && subject->cfg && subject->curr_properties & PROP_cfg;
}

inline basic_block subject_block(int number)
{
    return BASIC_BLOCK_FOR_FN(subject, number);
}

inline const char *symbol_of(tree declaration)
{
    return targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(declaration)));
}

/* Or null. The identifier may not exist yet: GCC spells a name from `asm` with a star before it. */
inline cgraph_node *function_named(const char *symbol)
{
    return cgraph_node::get_for_asmname(get_identifier(symbol));
}

inline cgraph_node *subject_node()
{
    return cgraph_node::get(subject->decl);
}

inline bool subject_is_rtl()
{
    return subject->curr_properties & PROP_rtl;
}

/* Makes the subject `cfun` for as long as it lives, for the parts of GCC that need it. */
class subject_scope
{
    bool pushed = cfun != subject;

  public:
    subject_scope()
    {
        if (pushed)
            push_cfun(subject);
    }
    ~subject_scope()
    {
        if (pushed)
            pop_cfun();
    }
};

#endif
