/* A function in SSA form, reduced to what prediction may look at. It goes with a graph, whose
   blocks and edges it names. Debug statements are left out, and names stay valid only until the
   compiler's next pass. */
#ifndef ODDS_PREDICT_SUMMARY_H
#define ODDS_PREDICT_SUMMARY_H

#include "profile/graph.h"

/* What kind of type a value has. */
// clang-format off
#define SORTS(X) \
    X(SORT, other) X(SORT, none) X(SORT, boolean) X(SORT, character) X(SORT, integer) \
    X(SORT, enumeration) X(SORT, pointer) X(SORT, real)
// clang-format on

/* Why a front end expects a value. */
// clang-format off
#define MOTIVES(X) \
    X(MOTIVE, none) X(MOTIVE, user) X(MOTIVE, loop_entered) X(MOTIVE, no_overflow) \
    X(MOTIVE, allocated) X(MOTIVE, usual)
// clang-format on

#define AS_ENUMERATOR(prefix, name) prefix##_##name,
enum sort { SORTS(AS_ENUMERATOR) };
enum motive { MOTIVES(AS_ENUMERATOR) };

enum form {
    FORM_UNKNOWN,
    FORM_RESULT,
    FORM_PARAMETER,
    FORM_INTEGER,
    /* `constant` holds the value, rounded away from zero. */
    FORM_REAL,
    FORM_STRING,
    FORM_ADDRESS,
};

struct value {
    uint8_t form, sort, bits;
    bool is_unsigned;
    /* The statement of a result, or NONE. */
    int statement;
    int64_t constant;
    /* Bits needed for the range that the compiler has proved. Set on tested values only. */
    uint8_t range_bits;
    /* The variable in the source, or null. */
    const char *name;
};

enum operation {
    OP_OTHER,
    /* One operand for each incoming edge, in the graph's order. */
    OP_PHI,
    /* A copy or a conversion. */
    OP_CONVERT,
    /* Operands: base pointer, index and, for a store, the value. Any may be NO_VALUE. */
    OP_LOAD,
    OP_STORE,
    OP_ADDRESS,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_NOT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_NEGATE,
    OP_ABSOLUTE,
    OP_SELECT,
    OP_COMPARE,
    OP_CALL,
    /* Gives its first operand, which is expected to equal the second. */
    OP_EXPECT,
    /* Says something of the path that it lies on. */
    OP_MARK,
    /* These end a block. A branch compares its two operands. */
    OP_BRANCH,
    OP_SWITCH,
    OP_RETURN,
};

/* In pairs of opposites. */
// clang-format off
#define RELATIONS(X) \
    X(RELATION, eq) X(RELATION, ne) X(RELATION, lt) X(RELATION, ge) X(RELATION, gt) \
    X(RELATION, le) X(RELATION, unordered) X(RELATION, ordered) X(RELATION, case) \
    X(RELATION, default)
// clang-format on
enum relation { RELATIONS(AS_ENUMERATOR) };

enum place { PLACE_POINTED, PLACE_FIELD, PLACE_ELEMENT, PLACE_VARIABLE };
enum mark { MARK_HOT, MARK_COLD, MARK_CONTINUE, MARK_GOTO, MARK_EARLY_RETURN };

struct statement {
    uint8_t operation;
    /* A relation, place, mark or motive, as the operation needs. */
    uint8_t detail;
    /* Of an access: into a variable with static storage. */
    bool global;
    int block, result;
    int first_operand, operand_count;
    /* An index into `callees`, or the first of a switch's `cases`. */
    int index;
    /* Of an expectation. */
    float probability;
    /* Equal for accesses to one field or variable, and for the parts of one hint. */
    uint64_t key;
    /* The field or variable accessed, or null. */
    const char *name;
};

enum callee_flag {
    CALLEE_COLD = 1 << 0,
    CALLEE_HOT = 1 << 1,
    /* Const or pure. */
    CALLEE_HARMLESS = 1 << 2,
    CALLEE_ALLOCATES = 1 << 3,
    /* Becomes a few instructions. */
    CALLEE_CHEAP = 1 << 4,
    CALLEE_LIBRARY = 1 << 5,
    CALLEE_SELF = 1 << 6,
    CALLEE_INDIRECT = 1 << 7,
    CALLEE_PRIVATE = 1 << 8,
    CALLEE_INLINE = 1 << 9,
    CALLEE_RUNS_ONCE = 1 << 10,
    /* By mod/ref: it may write some memory, and it may write any. */
    CALLEE_WRITES = 1 << 11,
    CALLEE_WRITES_ANYWHERE = 1 << 12,
};

struct callee {
    /* Null for an indirect call. */
    const char *name;
    /* Identifies the function within the compilation; 0 for an indirect call. */
    uint64_t key;
    unsigned flags;
};

/* The values that take one edge of a switch. The default comes last, with low > high. */
struct case_range {
    int64_t low, high;
    int edge;
};

struct summary {
    struct callee function;
    enum sort return_sort;
    int parameter_count;
    ARRAY(struct value) values;
    /* Sorted by block, PHIs first. */
    ARRAY(struct statement) statements;
    /* By block, and one more. */
    ARRAY(int) first_statement;
    ARRAY(int) operands;
    ARRAY(struct callee) callees;
    ARRAY(struct case_range) cases;
    /* Asks the compiler's alias analysis about two statements. */
    bool (*may_overwrite)(int call, int load);
};

#define FOR_STATEMENTS(s, summary, b)                                                              \
    for (const struct statement *                                                                  \
             s = (summary)->statements.items + (summary)->first_statement.items[b],                \
            *s##_end = (summary)->statements.items + (summary)->first_statement.items[(b) + 1];    \
         (s) < s##_end; (s)++)

/* Value 0 is the unknown one, so that a missing operand needs no test. */
enum { NO_VALUE = 0 };

static inline int operand(const struct summary *summary, const struct statement *statement, int i)
{
    return i < statement->operand_count ? summary->operands.items[statement->first_operand + i]
                                        : NO_VALUE;
}

/* The statement that computes a value, or null. */
static inline const struct statement *definition(const struct summary *summary, int value)
{
    int statement = summary->values.items[value].statement;
    return statement == NONE ? NULL : &summary->statements.items[statement];
}

/* The same, if it has this operation. */
static inline const struct statement *defined_by(const struct summary *summary, int value,
                                                 enum operation operation)
{
    const struct statement *statement = definition(summary, value);
    return statement && statement->operation == operation ? statement : NULL;
}

/* The block's last statement if it has this operation, or null. */
static inline const struct statement *ending(const struct summary *summary, int block,
                                             enum operation operation)
{
    int end = summary->first_statement.items[block + 1];
    if (end == summary->first_statement.items[block] ||
        summary->statements.items[end - 1].operation != operation)
        return NULL;
    return &summary->statements.items[end - 1];
}

static inline bool is_integer(const struct summary *summary, int value)
{
    return summary->values.items[value].form == FORM_INTEGER;
}

#endif
