/* The built-in predictors. Each looks at one arm, and says how likely that arm is if its test
   holds. First-match rows are in order of priority. A new heuristic is a row. */
#ifndef ODDS_PREDICT_HEURISTICS_H
#define ODDS_PREDICT_HEURISTICS_H

#include "predict/facts.h"

enum combination {
    /* The first such heuristic to fire decides alone. */
    COMBINE_FIRST,
    /* Otherwise all of these that fire multiply their odds, as in Dempster-Shafer theory. */
    COMBINE_DS,
};

/* Weaker evidence yields to stronger. A model replaces the guesses, but not the idioms, which are
   too rare to be learned. */
enum evidence { EVIDENCE_GUESSED, EVIDENCE_IDIOM, EVIDENCE_HINTED, EVIDENCE_PROVED };

/* A probability is a constant, or comes from the facts. `p` stands for the constant, which rules
   may change; b, a and o for the facts of the branch, the arm and the other arm. */
#define FIXED(percent) percent, p
#define SHARED(percent, ways) percent, fmax(p / fmax(ways, 1), fmin(p, 0.02))
#define COMPUTED(formula) -1, formula

#define IS_ZERO(b) ((b)->right == SOURCE_constant && (b)->constant == 0)

// clang-format off
#define HEURISTICS(X) \
    X(hint, FIRST, HINTED, COMPUTED((double)a->hint / MILLION), a->hinted) \
    X(known_trips, FIRST, PROVED, COMPUTED(fmin(1.0 / a->trips, 0.99)), a->trips) \
    X(guessed_trips, FIRST, GUESSED, COMPUTED(1 / fmin(b->loop_trips, MAX_PREDICTED_TRIPS)), a->exits && !a->noreturn && b->loop_exits == 1 && b->loop_trips > 1) \
    X(bounded_trips, FIRST, GUESSED, COMPUTED(1.0 / b->loop_max_trips), a->exits && !a->noreturn && b->loop_exits == 1 && b->loop_max_trips > 1 && b->loop_max_trips < 9) \
    X(noreturn_call, FIRST, PROVED, FIXED(0.04), a->noreturn) \
    X(cold_call, FIRST, HINTED, FIXED(0.04), a->path_cold) \
    X(failed_allocation, FIRST, PROVED, FIXED(0.04), b->callee_allocates && b->left == SOURCE_call && b->right == SOURCE_constant && a->relation == RELATION_eq) \
    X(counter_compare, FIRST, PROVED, COMPUTED((double)a->counter_share / MILLION), a->counter_share) \
    X(retry_loop, FIRST, IDIOM, FIXED(85), a->exits && b->loop_exits == 1 && !b->loop_carries && b->left == SOURCE_call && b->left_is_fresh && IS_ZERO(b) && (b->type == SORT_pointer ? a->relation == RELATION_ne : a->relation == RELATION_ge)) \
    X(three_way_compare, FIRST, IDIOM, FIXED(40), (a->relation == RELATION_lt || a->relation == RELATION_gt) && b->right > SOURCE_constant && !b->loop_depth && a->returns == RESULT_negative && o->retests && o->next_relation >= RELATION_lt && o->next_relation <= RELATION_le) \
    X(recursive_loop_exit, FIRST, GUESSED, SHARED(40, b->loop_exits), a->exits && b->loop_recurses) \
    X(counted_loop_exit, FIRST, GUESSED, SHARED(11, b->loop_exits), a->exits && (IS_COUNTER(b->left_motion) || IS_COUNTER(b->right_motion))) \
    X(loop_exit, FIRST, GUESSED, SHARED(27, b->loop_exits), a->exits) \
    X(extra_loop_exit, FIRST, GUESSED, FIXED(30), a->sets_exit) \
    X(recursive_loop_guard, FIRST, GUESSED, FIXED(15), b->loop_depth && a->path_loops && a->region_recursion) \
    X(loop_preheader, FIRST, HINTED, FIXED(99), a->planted == MOTIVE_loop_entered) \
    X(no_overflow, FIRST, HINTED, FIXED(99.99), a->planted == MOTIVE_no_overflow) \
    X(allocated, FIRST, HINTED, FIXED(99.96), a->planted == MOTIVE_allocated) \
    X(front_end, FIRST, HINTED, FIXED(85), a->planted == MOTIVE_usual) \
    X(counter_equal, DS, GUESSED, FIXED(34), IS_COUNTER(b->left_motion) && b->right_motion == MOTION_fixed && a->relation == RELATION_eq) \
    X(pointer, DS, GUESSED, FIXED(34), b->type == SORT_pointer && a->relation == RELATION_eq) \
    X(equal, DS, GUESSED, FIXED(26), b->type != SORT_pointer && b->type != SORT_real && a->relation == RELATION_eq && (b->right != SOURCE_constant || b->constant != 0)) \
    X(flag_clear, DS, GUESSED, FIXED(61), IS_ZERO(b) && b->type != SORT_pointer && a->relation == RELATION_eq && (b->left == SOURCE_mask || b->left == SOURCE_global || b->left == SOURCE_field)) \
    X(below_limit, DS, GUESSED, FIXED(82), (b->right_topic == TOPIC_limit || b->right_topic == TOPIC_end || (b->right == SOURCE_constant && b->constant > 126)) && (a->relation == RELATION_lt || a->relation == RELATION_le)) \
    X(negative, DS, GUESSED, FIXED(36), b->type != SORT_real && b->right == SOURCE_constant && b->constant >= -1 && b->constant <= 1 && (a->relation == RELATION_lt || a->relation == RELATION_le)) \
    X(real_equal, DS, GUESSED, FIXED(29), b->type == SORT_real && a->relation == RELATION_eq) \
    X(real_unordered, DS, GUESSED, FIXED(1), a->relation == RELATION_unordered) \
    X(call, DS, GUESSED, FIXED(35), a->path_calls > a->path_indirect) \
    X(error_call, DS, GUESSED, FIXED(25), a->path_errors || a->path_strings) \
    X(upkeep_call, DS, GUESSED, FIXED(28), a->path_upkeep) \
    X(recursive_call, DS, GUESSED, FIXED(40), a->path_recursion) \
    X(early_return, DS, GUESSED, FIXED(28), a->path_early_returns) \
    X(null_return, DS, GUESSED, FIXED(21), a->returns == RESULT_null) \
    X(negative_return, DS, GUESSED, FIXED(33), a->returns == RESULT_negative && (b->right == SOURCE_constant || a->relation < RELATION_lt)) \
    X(constant_return, DS, GUESSED, FIXED(18), a->returns == RESULT_constant) \
    X(continue, DS, GUESSED, FIXED(40), a->path_continues) \
    X(goto, DS, GUESSED, FIXED(25), a->path_gotos) \
    X(loop_guard, DS, GUESSED, FIXED(43), a->path_loops) \
    X(store, DS, GUESSED, FIXED(49), a->path_stores) \
    X(repeated_test, DS, GUESSED, FIXED(84), a->repeats) \
    X(use_guard, DS, GUESSED, FIXED(51), a->uses_value && !a->skips) \
    X(many_cases, DS, GUESSED, COMPUTED(1 - 1 / (1 + sqrt(fmin(a->cases, 16)))), b->arms > 2 && a->cases > 1) \
    X(default_case, DS, GUESSED, FIXED(60), b->arms > 2 && a->relation == RELATION_default)
// clang-format on

#define AS_HEURISTIC_NUMBER(name, ...) HEURISTIC_##name,
enum heuristic_number { HEURISTICS(AS_HEURISTIC_NUMBER) HEURISTIC_COUNT };

struct heuristic {
    const char *name;
    enum combination combination;
    enum evidence evidence;
    /* Negative where the facts alone give the probability. */
    double probability;
};

extern const struct heuristic heuristics[HEURISTIC_COUNT];

/* The probability that a heuristic gives the arm, with `p` for its constant; negative if its test
   does not hold. */
double heuristic_apply(enum heuristic_number number, double p, const union view *view);

#endif
