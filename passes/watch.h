/* The compiler's events. A function is named by a small number `id`, and each call that takes one
   may use the host table on it. */
#ifndef ODDS_PASSES_WATCH_H
#define ODDS_PASSES_WATCH_H

#include "passes/pipeline.h"

/* Call once the options are set. Returns null, or a message for the caller to free. */
char *watch_prepare(void);

/* With `counts_follow`, a pass will instrument the code or read counts for it. Where it puts its
   counters depends on the profile, so nothing is changed until it has run. */
void watch_start(const struct host *compiler, bool counts_follow);

void watch_pass_starts(int id, int pass);

/* Call at any time after the pass and its clean-up, and before the next pass. */
void watch_pass_ended(int id);

void watch_edit(int id, struct edit edit);

/* GCC has just made its own estimate. */
void watch_estimate(int id);

/* Gives the function its counts from the portable profile: before the pass that would read GCC's
   own, or at the link. The second returns whether any changed. */
void watch_take_profile(int id);
bool watch_take_profile_at_link(int id);

/* Under partial training, inlining is over. See `unreached_settle`. */
bool watch_has_unreached_loop(int id);

/* Whether such a function is spared that threshold in this pass too. Passes that copy code only
   because there is feedback keep to what it shows, unless their habit is among those `asked_for`.
 */
bool watch_lowers_threshold(int pass, unsigned asked_for);

/* GCC is about to lower switches. Returns whether any code was rewritten. */
bool watch_switches(int id);

/* The function's CFG is about to be freed. */
void watch_function_ends(int id);

/* Returns null, or a message for the caller to free. */
char *watch_finish(const struct unit *unit);

#endif
