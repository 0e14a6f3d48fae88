/* The predictor that a user's choices add up to, the same for the plugin and the command. */
#ifndef ODDS_PREDICT_CHOOSE_H
#define ODDS_PREDICT_CHOOSE_H

#include "predict/predictor.h"

struct choices {
    bool learned;
    /* Paths, or null. */
    const char *model, *rules;
};

/* Returns null, or a message for the caller to free. What it reads is never freed. */
char *predictor_choose(struct predictor *predictor, struct choices choices);

#endif
