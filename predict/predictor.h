/* From facts to probabilities. The plugin and the command run this same code. */
#ifndef ODDS_PREDICT_PREDICTOR_H
#define ODDS_PREDICT_PREDICTOR_H

#include "predict/branch.h"
#include "predict/heuristics.h"
#include "predict/model.h"
#include "predict/size_level.h"

/* One heuristic as it is in force. */
struct rule {
    struct heuristic heuristic;
    /* Gives the arm's probability, or a negative number if the rule does not fire. */
    double (*apply)(const struct rule *rule, const union view *view);
    /* For `apply`. `number` is NONE unless the rule is a row of the table of heuristics. */
    int number;
    const void *data;
    bool off;
    /* Stands in where `apply` is null, for a rule that needs the arm's edge too. */
    double (*apply_at)(const struct rule *rule, const union view *view, int edge);
};

/* Rules in order of priority. */
struct predictor {
    ARRAY(struct rule) rules;
    /* What its rules file says of size levels. */
    ARRAY(struct size_rule) sizes;
};

/* Why a branch got its probabilities. */
struct reasons {
    /* Every rule that fired, whether or not it was heeded. */
    ARRAY(struct firing {
        int rule, arm;
        double probability;
        bool heeded;
    })
    firings;
    /* The first-match rule that decided, or NONE. */
    int winner;
};

/* The built-in heuristics. */
void predictor_classic(struct predictor *predictor);

/* Puts a model in place of the heuristics that only guess. It is the last rule, with this name. */
#define RULES_LEARNED "learned"
void predictor_learn(struct predictor *predictor, const struct model *model);

/* Sets the probability of each arm, and replaces `reasons`. */
void predictor_judge(const struct predictor *predictor, const struct branch *branch,
                     struct arm *arms, struct reasons *reasons);

/* Such as "first match loop_exit". Valid until the next call. */
const char *reasons_summary(const struct predictor *predictor, const struct reasons *reasons);

/* The strength of what decided. */
enum evidence reasons_evidence(const struct predictor *predictor, const struct reasons *reasons);

#endif
