/* The flow nearest to given amounts that is conserved at every node, and nowhere negative. */
#ifndef ODDS_PROFILE_CIRCULATION_H
#define ODDS_PROFILE_CIRCULATION_H

#include <stdint.h>

struct channel {
    int from, to;
    /* The cost of each unit by which the flow lies under or over what is wanted. Not negative. */
    int under, over;
    int64_t wanted, flow;
};

/* Sets each flow so that the total cost is least. The wanted amounts must add up to under 2^62. */
void circulation_solve(struct channel *channels, int channel_count, int node_count);

#endif
