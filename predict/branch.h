/* Branches with their facts and, once judged, their predictions. The plugin makes them from a
   function, and the command from a report. */
#ifndef ODDS_PREDICT_BRANCH_H
#define ODDS_PREDICT_BRANCH_H

#include "predict/facts.h"

struct arm {
    struct arm_facts facts;
    int edge;
    double probability;
    /* How often it was taken, in a recorded run. */
    double count;
};

struct branch {
    struct branch_facts facts;
    int block;
    /* `facts.arms` of them. */
    int first_arm;
    /* Once judged: the heuristic that decided it, if by more than a guess, or NONE. */
    int firm_by;
    /* The text number of how it was decided, if that is to be recorded. */
    int reasons;
};

struct branches {
    ARRAY(struct branch) all;
    ARRAY(struct arm) arms;
};

static inline struct arm *branch_arms(const struct branches *branches, const struct branch *branch)
{
    return branches->arms.items + branch->first_arm;
}

static inline void branch_view(const struct branch *branch, const struct arm *arms, int arm,
                               union view *view)
{
    static const struct arm_facts nothing;
    view->branch = branch->facts;
    view->arm = arms[arm].facts;
    view->other = branch->facts.arms == 2 ? arms[!arm].facts : nothing;
}

#endif
