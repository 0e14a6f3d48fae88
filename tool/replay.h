/* Judges recorded branches again, with the code that the plugin runs. */
#ifndef ODDS_TOOL_REPLAY_H
#define ODDS_TOOL_REPLAY_H

#include "predict/predictor.h"

/* The last judgement. All zeroes is a fresh one. */
struct replay {
    /* The recorded arms, with the new probabilities. */
    ARRAY(struct arm) arms;
    struct reasons reasons;
};

void replay_branch(struct replay *replay, const struct predictor *predictor,
                   const struct branches *branches, const struct branch *branch);

/* Whether the last judgement is, to the last stored digit, that of the compilation. */
bool replay_agrees(const struct replay *replay, const struct arm *recorded);

void replay_free(struct replay *replay);

#endif
