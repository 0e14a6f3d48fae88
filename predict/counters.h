/* Values that a loop carries from one trip to the next. */
#ifndef ODDS_PREDICT_COUNTERS_H
#define ODDS_PREDICT_COUNTERS_H

#include "predict/facts.h"
#include "predict/shape.h"

struct counter {
    enum motion motion;
    /* The PHI's result, and its inputs from outside and inside the loop: NO_VALUE where they differ
       between edges. */
    int value, start, next;
    int64_t step;
};

/* The carried value that this one is computed from. Its motion is none if there is no such. */
struct counter counter_behind(const struct shape *shape, int value);

enum motion value_motion(const struct shape *shape, int value, int loop);

bool branch_tests_counter(const struct shape *shape, int block);

/* On which trip, counting from 1, a counter with a constant start first picks this edge: at most
   MAX_PREDICTED_TRIPS, and 0 if no such counter decides it. */
int counter_trips_until(const struct shape *shape, int e);

/* On how many of the first `trips` trips such a counter picks this edge, or NONE. */
int counter_trips_taking(const struct shape *shape, int e, int trips);

#endif
