/* Why a recorded branch has its probabilities, in the pieces that a terminal and a page share. */
#ifndef ODDS_TOOL_BRANCH_REASONS_H
#define ODDS_TOOL_BRANCH_REASONS_H

#include "predict/choose.h"
#include "tool/recordings.h"
#include "tool/replay.h"

/* Reports do not say whether the learned or the classic predictor was in force, so their branches
   vote, unless the user `has_said`. Returns null, or a message for the caller to free. */
char *predictor_in_force(struct predictor *predictor, struct choices choices, bool has_said,
                         const struct branches *branches);

/* Such as "true (ne)" or "case 4", for the caller to free. */
char *arm_label(const struct branch *branch, const struct arm *arms, int arm);

/* "wins", "combined" or "overruled". */
const char *firing_outcome(const struct predictor *predictor, const struct firing *firing);

enum { WEIGHTY_FACTS = 6 };

/* The facts that moved the model's odds of one arm most, the strongest first. */
struct weighty_facts {
    /* NONE if the model had no say. */
    int arm;
    int count;
    struct weighty_fact {
        int number;
        double factor;
        /* Such as "relation = eq". */
        char setting[96];
    } all[WEIGHTY_FACTS];
};

struct weighty_facts weighty_facts(const struct predictor *predictor, const struct branch *branch,
                                   const struct replay *replay);

/* For the caller to free. */
char *fact_meaning(int number);

#endif
