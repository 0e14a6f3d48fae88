/* Which functions only report errors, and which run only at start-up. */
#ifndef ODDS_PREDICT_DUTIES_H
#define ODDS_PREDICT_DUTIES_H

#include "profile/call_graph.h"

enum duty { DUTY_ORDINARY, DUTY_START_UP, DUTY_ERRORS };

/* The graph must be solved. Gives a duty for each routine, for the caller to free. */
enum duty *duties_infer(const struct call_graph *graph);

/* "ordinary", "start-up" or "errors". */
const char *duty_name(enum duty duty);

#endif
