#include "predict/phrases.h"

#include "predict/evaluate.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Deeper operands change too much with inlining. */
enum { DEPTH = 2, MOST_COPIES = 16, LONGEST_NAME = 48 };

const char *phrase_name(const char *name)
{
    static char plain[LONGEST_NAME + 1];
    size_t length = 0;
    /* A part of a structure that was taken apart is named WHOLE$PART, or by a number if need be. */
    const char *part = name && strchr(name, '$') ? strrchr(name, '$') + 1 : name;
    if (!part || isdigit((unsigned char)part[part[0] == 'D']))
        return "";
    part += strncmp(part, "__builtin_", strlen("__builtin_")) == 0 ? strlen("__builtin_") : 0;
    for (; part[length] && part[length] != '.' && length < LONGEST_NAME; length++)
        plain[length] = part[length] > ' ' && part[length] <= '~' ? part[length] : '_';
    plain[length] = '\0';
    return plain;
}

/* An order of phrases that renaming a local variable leaves alone, with constants last. */
static bool belongs_after(const char *a, const char *b)
{
    bool a_is_number = isdigit((unsigned char)a[*a == '-']),
         b_is_number = isdigit((unsigned char)b[*b == '-']);
    if (a_is_number != b_is_number)
        return a_is_number;
    for (; *a && *a == *b && *a != '$'; a++)
        b++;
    return *a > *b;
}

/* Frees both operands. */
static char *join(const char *open, char *left, const char *sign, char *right, bool commutes)
{
    bool swap = commutes && belongs_after(left, right);
    char *phrase = format_text("%s%s %s %s%s", open, swap ? right : left, sign, swap ? left : right,
                               *open ? ")" : "");
    free(left);
    free(right);
    return phrase;
}

static char *describe(const struct summary *summary, int value, int depth);

/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it. */
static char *describe_test(const struct summary *summary, const struct statement *test, int depth,
                           bool *negated)
{
    enum relation relation = test->detail;
    int left = operand(summary, test, 0), right = operand(summary, test, 1);
    const struct value *limit = &summary->values.items[right];
    bool is_constant = is_integer(summary, right), is_strict = relation < RELATION_gt;
    *negated ^= relation & 1;
    if (relation <= RELATION_ne && is_constant && limit->sort == SORT_boolean) {
        *negated ^= limit->constant != 0;
        const struct statement *source =
            definition(summary, value_stripped_of(summary, left, MOST_COPIES));
        if (source && source->operation == OP_COMPARE && depth) {
            *negated ^= true;
            return describe_test(summary, source, depth - (depth < DEPTH), negated);
        }
        return join("", describe(summary, left, depth), "==", format_text("0"), false);
    }
    if (relation <= RELATION_ne || relation >= RELATION_unordered)
        return join("", describe(summary, left, depth), relation <= RELATION_ne ? "==" : "?",
                    describe(summary, right, depth), true);
    if (is_strict)
        return join("", describe(summary, left, depth), "<", describe(summary, right, depth),
                    false);
    if (!is_constant || limit->constant == INT64_MAX)
        return join("", describe(summary, right, depth), "<", describe(summary, left, depth),
                    false);
    *negated ^= true;
    return join("", describe(summary, left, depth), "<",
                format_text("%" PRId64, limit->constant + 1), false);
}

static char *describe_access(const struct statement *access)
{
    const char *name = phrase_name(access->name);
    return access->detail == PLACE_POINTED   ? format_text("*")
           : access->detail == PLACE_ELEMENT ? format_text("%s[]", name)
           : access->detail == PLACE_FIELD   ? format_text(".%s", name)
           : access->global                  ? format_text("%s", *name ? name : "$")
                                             : format_text("$%s", name);
}

static const char *sign_of(enum operation operation)
{
    static const char *const signs[OP_RETURN + 1] = {
        [OP_ADD] = "+",    [OP_SUBTRACT] = "-",    [OP_MULTIPLY] = "*",     [OP_DIVIDE] = "/",
        [OP_MODULO] = "%", [OP_SHIFT_LEFT] = "<<", [OP_SHIFT_RIGHT] = ">>", [OP_AND] = "&",
        [OP_OR] = "|",     [OP_XOR] = "^"};
    return signs[operation];
}

/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it. */
static char *describe(const struct summary *summary, int value, int depth)
{
    value = value_stripped_of(summary, value, MOST_COPIES);
    const struct value *it = &summary->values.items[value];
    const struct statement *source = definition(summary, value);
    enum operation operation = source ? source->operation : OP_OTHER;
    if (it->form == FORM_INTEGER || it->form == FORM_REAL)
        return format_text("%" PRId64 "%s", it->constant, it->form == FORM_REAL ? "." : "");
    if (it->form == FORM_STRING || it->form == FORM_ADDRESS || operation == OP_ADDRESS)
        return format_text("&");
    if (operation == OP_LOAD)
        return describe_access(source);
    if (operation == OP_CALL)
        return format_text("%s()", phrase_name(summary->callees.items[source->index].name));
    if (operation == OP_COMPARE && depth) {
        bool negated = false;
        char *test = describe_test(summary, source, depth - 1, &negated);
        char *phrase = format_text("%s(%s)", negated ? "!" : "", test);
        free(test);
        return phrase;
    }
    if (!sign_of(operation) || !depth)
        return format_text("$%s", phrase_name(it->name));
    const struct value *step = &summary->values.items[operand(summary, source, 1)];
    /* GCC subtracts from an unsigned number by adding a large one. */
    bool wraps = operation == OP_ADD && step->form == FORM_INTEGER && step->bits &&
                 step->bits < 63 && step->constant >> (step->bits - 1) == 1;
    return join("(", describe(summary, operand(summary, source, 0), depth - 1), sign_of(operation),
                wraps ? format_text("%" PRId64, step->constant - ((int64_t)1 << step->bits))
                      : describe(summary, operand(summary, source, 1), depth - 1),
                strchr("+*&|^", *sign_of(operation)));
}

char *phrase_of_value(const struct summary *summary, int value)
{
    return describe(summary, value, DEPTH);
}

char *phrase_of_branch(const struct summary *summary, const struct statement *branch, bool *negated)
{
    *negated = false;
    return describe_test(summary, branch, DEPTH, negated);
}
