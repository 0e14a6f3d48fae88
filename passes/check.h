/* After a pass: verify, blame, repair, and diagnose what is left. */
#ifndef ODDS_PASSES_CHECK_H
#define ODDS_PASSES_CHECK_H

#include "passes/function.h"

enum response {
    /* Look for nothing. */
    RESPONSE_FOLLOW,
    /* Blame no pass, now or later, for what is there. */
    RESPONSE_ACCEPT,
    RESPONSE_REPORT,
    /* Blame now, and leave the rest to the next check. */
    RESPONSE_POSTPONE,
    RESPONSE_REPAIR,
};

/* Brings the function's graph and tags up to date with the compiler, and responds to damage. */
void check_after_pass(struct watched *function, int pass, enum response response);

#endif
