/* How well a predictor foretells recorded runs; docs/lab.md defines the figures. */
#ifndef ODDS_TOOL_SCORES_H
#define ODDS_TOOL_SCORES_H

#include "predict/predictor.h"
#include "tool/recordings.h"

/* Sums over branches. A program's executions of one shape count as 1 in all, so that programs
   weigh the same. Divide by `runs` for a rate. */
struct tally {
    int branches;
    double runs, perfect;
    struct accuracy {
        double hits, error;
    } ours, gcc;
};

enum branch_shape { TWO_WAY, MANY_WAY, BRANCH_SHAPES };

/* All branches, and then the same split by what decided them. */
enum total { TOTAL_COMBINED, TOTAL_FIRST_MATCH, TOTAL_DS, TOTAL_LEARNED, TOTAL_NONE, TOTALS };

struct sheet {
    struct tally totals[TOTALS];
    /* Those with such branches. */
    ARRAY(struct program_tally {
        const char *name;
        struct tally tally;
    })
    programs;
    /* Each rule alone, on or off, where it fires. In the predictor's order. */
    ARRAY(struct tally) rules;
    /* The sum over programs of this shape's share of their executions. */
    double share;
};

/* All zeroes is an empty one. */
struct scores {
    struct sheet sheets[BRANCH_SHAPES];
    int programs;
    /* Branches whose probabilities are not those that they were compiled with. */
    int changed;
};

/* Of one branch that ran `runs` times. */
struct accuracy accuracy_of(const struct arm *arms, int count, double runs);

/* Sets the arms' probabilities to GCC's, less the share that it gives to other edges, such as an
   exception's. */
void adopt_gcc_guess(struct arm *arms, int count);

/* Adds one program, if it ran. With `by_rule`, every call must have the same predictor. */
void scores_add(struct scores *scores, const struct recordings *recordings, int program,
                const struct predictor *predictor, bool by_rule);

void scores_free(struct scores *scores);

struct scored {
    struct predictor predictor;
    struct scores scores;
};

/* Adds every program. */
void scored_add_all(struct scored *scored, const struct recordings *recordings, bool by_rule);
void scored_free(struct scored *scored);

#endif
