/* All that a predictor may know. A branch has facts of its own, and each of its arms has more; an
   arm is an outgoing edge that ordinary execution can take. Every fact is an int, and 0 where it
   does not apply. A new fact is a row here and a line in one of the facts_*.c files. */
#ifndef ODDS_PREDICT_FACTS_H
#define ODDS_PREDICT_FACTS_H

#include "predict/words.h"

/* Where a value comes from. */
// clang-format off
#define SOURCES(X) \
    X(SOURCE, none) X(SOURCE, constant) X(SOURCE, address) X(SOURCE, parameter) X(SOURCE, field) \
    X(SOURCE, element) X(SOURCE, pointed) X(SOURCE, global) X(SOURCE, local) X(SOURCE, call) \
    X(SOURCE, merge) X(SOURCE, carried) X(SOURCE, sum) X(SOURCE, difference) X(SOURCE, product) \
    X(SOURCE, remainder) X(SOURCE, mask) X(SOURCE, bits) X(SOURCE, shift) X(SOURCE, magnitude) \
    X(SOURCE, all) X(SOURCE, any) X(SOURCE, other)
// clang-format on

/* How a value changes from one trip of the innermost loop to the next. */
// clang-format off
#define MOTIONS(X) \
    X(MOTION, none) X(MOTION, fixed) X(MOTION, reloaded) X(MOTION, up) X(MOTION, down) \
    X(MOTION, scaled) X(MOTION, stepped) X(MOTION, chased) X(MOTION, carried) X(MOTION, scanned) \
    X(MOTION, varying)
// clang-format on

// clang-format off
#define RESULTS(X) \
    X(RESULT, none) X(RESULT, nothing) X(RESULT, zero) X(RESULT, null) X(RESULT, one) \
    X(RESULT, negative) X(RESULT, constant) X(RESULT, call) X(RESULT, tested) \
    X(RESULT, variable)
// clang-format on

enum source { SOURCES(AS_ENUMERATOR) };
enum motion { MOTIONS(AS_ENUMERATOR) };
enum result { RESULTS(AS_ENUMERATOR) };

#define IS_COUNTER(motion) ((motion) >= MOTION_up && (motion) <= MOTION_stepped)

/* Facts that hold a probability count in millionths. */
enum { MILLION = 1000000 };

/* Trip counts stop here, as GCC's own do: it ranks a function's blocks against the hottest one,
   and would take all other loops for unimportant. */
enum { MAX_PREDICTED_TRIPS = 100 };

// clang-format off
#define BRANCH_FACTS(X) \
    X(arms, number, "how many arms the branch has") \
    X(type, SORTS, "the type of what is tested") \
    X(bits, number, "its width") \
    X(is_unsigned, flag, "it is unsigned") \
    X(range_bits, number, "bits needed for the range that GCC proved for it") \
    X(left, SOURCES, "where the tested value comes from") \
    X(left_inner, SOURCES, "where that value's own first input comes from") \
    X(left_motion, MOTIONS, "how it changes between trips of the loop") \
    X(left_name, text, "the variable, field or function that gives it") \
    X(left_topic, TOPICS, "what that name suggests") \
    X(left_uses, number, "statements that use it") \
    X(left_tests, number, "branches that test it") \
    X(left_constant, number, "the constant that it was last combined with") \
    X(left_bit_count, number, "bits set in that constant") \
    X(left_is_fresh, flag, "it is computed in the branch's own block") \
    X(left_is_stored, number, "stores in the function to the place it is read from") \
    X(right, SOURCES, "where the value that it is compared with comes from") \
    X(right_inner, SOURCES, "where that value's own first input comes from") \
    X(right_motion, MOTIONS, "how it changes between trips of the loop") \
    X(right_name, text, "the variable, field or function that gives it") \
    X(right_topic, TOPICS, "what that name suggests") \
    X(right_uses, number, "statements that use it") \
    X(right_is_stored, number, "stores in the function to the place it is read from") \
    X(constant, number, "the constant compared with") \
    X(constant_is_round, flag, "its size is within one of a power of two, from 8 up") \
    X(terms, number, "comparisons joined by & or | into the tested value") \
    X(equal_terms, number, "those among them that test for equality") \
    X(unequal_terms, number, "those among them that test for inequality") \
    X(tested_before, number, "nearby dominating branches that test the same value") \
    X(callee_allocates, flag, "the value comes from a function like malloc") \
    X(callee_is_harmless, flag, "it comes from a const or pure function") \
    X(callee_is_library, flag, "it comes from a function that GCC knows") \
    X(callee_size, number, "statements in that function, if its body was seen") \
    X(callee_constants, number, "constants that the function returns") \
    X(callee_variables, number, "other values that it returns") \
    X(loop_depth, number, "loops around the branch") \
    X(loop_exits, number, "exits of the innermost one") \
    X(loop_exits_before, number, "exits that every trip passes before this branch") \
    X(loop_is_counted, flag, "one of its exits tests a counter") \
    X(loop_size, number, "statements in it") \
    X(loop_calls, number, "calls in it") \
    X(loop_stores, number, "stores in it") \
    X(loop_loads, number, "loads in it") \
    X(loop_branches, number, "branches in it") \
    X(loop_arithmetic, number, "multiplications, shifts and floating-point operations in it") \
    X(loop_carries, number, "values that it carries from one trip to the next") \
    X(loop_is_guarded, flag, "its exit test is not in its first block") \
    X(loop_inner_loops, number, "loops inside it") \
    X(loop_recurses, flag, "it calls the function itself") \
    X(loop_trips, number, "its trips, by a counter with constant ends or GCC's estimate") \
    X(loop_max_trips, number, "GCC's likely bound on its trips") \
    X(counter_start, SOURCES, "where the tested counter's first value comes from") \
    X(counter_step, number, "the size of its step") \
    X(is_header, flag, "the branch is in the loop's first block") \
    X(every_trip, flag, "every trip of the loop passes the branch") \
    X(block_size, number, "statements in the branch's block") \
    X(block_calls, number, "calls in it") \
    X(block_stores, number, "stores in it") \
    X(block_preds, number, "edges into it") \
    X(branches_before, number, "branches that dominate it") \
    X(nesting, number, "branches that decide whether it runs") \
    X(entered_by, RELATIONS, "the relation that leads here from the nearest of those") \
    X(gcc_frequency, number, "twice the binary logarithm of how often GCC guesses that it runs for each call") \
    X(is_doomed, flag, "every path from here ends in a call that does not return") \
    X(function_name, text, "the function's name") \
    X(function_topic, TOPICS, "what that name suggests") \
    X(function_size, number, "statements in the function") \
    X(function_loops, number, "loops in it") \
    X(function_calls, number, "calls with side effects in it") \
    X(function_arithmetic, number, "multiplications, shifts and floating-point operations in it") \
    X(function_parameters, number, "its parameters") \
    X(function_type, SORTS, "what it returns") \
    X(function_is_private, flag, "it is static") \
    X(function_is_inline, flag, "it is declared inline") \
    X(function_runs_once, flag, "it is main, a constructor or a destructor of the program") \
    MODREF_FACTS(X)

/* These are for rules alone: they make no model better. */
#define MODREF_FACTS(X) \
    X(callee_writes_nothing, flag, "the tested value comes from a function that writes no memory") \
    X(loop_writing_calls, number, "calls in the innermost loop that may write memory") \
    X(loop_opaque_calls, number, "calls in it that may write any memory") \
    X(safe_from_calls, flag, "no call in it gives an input of the test, or can write what the test reads")

/* An arm's path is what is sure to run because it was taken. Its region is what can run only then. */
#define ARM_FACTS(X) \
    X(relation, RELATIONS, "what holds on this arm") \
    X(is_true, flag, "it is the true edge") \
    X(comes_first, flag, "its target is the next block in the source") \
    X(cases, number, "values of a switch that take it") \
    X(first_case, number, "the least of them") \
    X(case_order, number, "arms of the switch whose code comes before this one's") \
    X(hinted, flag, "a user's hint decides it") \
    X(hint, number, "the probability that the hint gives it, in millionths") \
    X(planted, MOTIVES, "why the front end expects it") \
    X(gcc, number, "GCC's own guess, in millionths") \
    X(trips, number, "it ends a loop after just this many trips") \
    X(counter_share, number, "the share of trips on which a counter picks it, in millionths") \
    X(merged_share, number, "percent of the tested PHI's inputs that are sure to pick it") \
    X(returned_share, number, "percent of the tested callee's returns that are sure to pick it, by GCC's guess") \
    X(repeats, flag, "a dominating branch on the same test went this way") \
    X(exits, number, "loops that it leaves") \
    X(sets_exit, flag, "it sets a flag that then ends the loop") \
    X(is_back, flag, "it goes straight back to the loop's first block") \
    X(target_size, number, "statements in its target") \
    X(target_preds, number, "edges into its target") \
    X(skips, flag, "its target runs whichever arm is taken") \
    X(shares_previous, number, "branches just before this one that have the same target") \
    X(shares_next, number, "branches in a row from its target on that can go to the other arm's target") \
    X(retests, flag, "its target tests the same value again") \
    X(next_relation, RELATIONS, "the relation that its target tests") \
    X(uses_value, flag, "its target uses the tested value") \
    X(dereferences, flag, "its target reads or writes through the tested value") \
    X(overwrites, flag, "its target stores to where a compared value was read from") \
    X(selects, flag, "it picks one compared value in place of the other") \
    X(sets_constants, number, "constants that it feeds to PHIs") \
    X(noreturn, flag, "every path from it ends in a call that does not return") \
    X(returns, RESULTS, "what the function is then sure to return") \
    X(return_distance, number, "statements on the shortest way to a return") \
    X(calls, text, "the first functions called on its path") \
    X(call_topic, TOPICS, "what the first one's name suggests") \
    X(path_size, number, "statements on its path") \
    X(path_calls, number, "calls with side effects there") \
    X(path_stores, number, "stores there") \
    X(path_branches, number, "branches there") \
    X(path_loops, number, "loops there") \
    X(path_strings, number, "calls there that take a string constant") \
    X(path_errors, number, "calls there whose names suggest an error") \
    X(path_upkeep, number, "calls there whose names suggest growing, allocating or setting up") \
    X(path_indirect, number, "indirect calls there") \
    X(path_recursion, number, "calls there to the function itself") \
    X(path_cold, number, "calls there to cold functions") \
    X(path_gotos, number, "gotos there") \
    X(path_continues, number, "continue statements there") \
    X(path_early_returns, number, "early returns there") \
    X(region_size, number, "statements in its region") \
    X(region_calls, number, "calls with side effects there") \
    X(region_stores, number, "stores there") \
    X(region_loads, number, "loads there") \
    X(region_arithmetic, number, "multiplications, shifts and floating-point operations there") \
    X(region_loops, number, "loops there") \
    X(region_errors, number, "calls there whose names suggest an error") \
    X(region_recursion, number, "calls there to the function itself")
// clang-format on

#define AS_FIELD(name, type, meaning) int name;
struct branch_facts {
    BRANCH_FACTS(AS_FIELD)
};
struct arm_facts {
    ARM_FACTS(AS_FIELD)
};

/* Facts by number: the branch's, then the arm's, then the other arm's. */
enum {
    BRANCH_FACT_COUNT = sizeof(struct branch_facts) / sizeof(int),
    ARM_FACT_COUNT = sizeof(struct arm_facts) / sizeof(int),
    FACT_COUNT = BRANCH_FACT_COUNT + 2 * ARM_FACT_COUNT,
};

static inline bool fact_is_for_models(int fact)
{
    return fact >= BRANCH_FACT_COUNT ||
           fact < (int)(offsetof(struct branch_facts, callee_writes_nothing) / sizeof(int));
}

/* One arm as a predictor sees it. With over two arms, `other` is all zeroes. */
union view {
    struct {
        struct branch_facts branch;
        struct arm_facts arm, other;
    };
    int fact[FACT_COUNT];
};

enum fact_type { FACT_NUMBER, FACT_FLAG, FACT_CHOICE, FACT_TEXT };

struct fact {
    /* The other arm's facts start with "other.". */
    const char *name;
    enum fact_type type;
    /* The names of a choice's values, ending in null. */
    const char *const *choices;
    const char *meaning;
};

extern const struct fact facts[FACT_COUNT];

/* The number of a fact, and of one of a choice's values, or NONE. */
int fact_named(const char *name, size_t length);
int fact_choice_named(int fact, const char *name, size_t length);

#endif
