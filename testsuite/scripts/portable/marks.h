/* Calls that count themselves, so that a run says what the counts in a dump should be. */
// clang-format off
#define MARKS(X) \
    X(rare) X(usual) X(inner) X(added) X(negative) X(odd) X(even) X(small) X(large) X(ended) \
    X(case_add) X(case_drop) X(case_swap) X(case_other) X(unreached)
// clang-format on

#define DECLARE_MARK(name) void mark_##name(void);
MARKS(DECLARE_MARK)

extern volatile unsigned sink;

int far_target(int value);
int (*choose_far(int round))(int);
