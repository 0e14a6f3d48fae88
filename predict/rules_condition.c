/* any  = all { "or" all }
   all  = term { "and" term }
   term = "not" term | "(" any ")" | FACT [ SIGN VALUE | "matches" PATTERN ] */
#include "predict/rules_condition.h"

#include "predict/texts.h"

#include <fnmatch.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BELOW = 1, EQUAL = 2, ABOVE = 4 };

struct condition {
    enum { CONDITION_ANY, CONDITION_ALL, CONDITION_NOT, CONDITION_COMPARE, CONDITION_MATCH } kind;
    /* A list, so that a long chain is not a deep tree. */
    struct condition *parts, *next;
    /* `fact` is compared with `second_fact`, or with `value` if that is NONE. */
    int fact, second_fact, value;
    int true_when;
    char *pattern;
};

static struct condition *make(int kind)
{
    struct condition *condition = allocate_zeroed(1, sizeof *condition);
    *condition = (struct condition){.kind = kind, .fact = NONE, .second_fact = NONE};
    return condition;
}

void condition_free(struct condition *condition)
{
    for (struct condition *next; condition; condition = next) {
        next = condition->next;
        condition_free(condition->parts);
        free(condition->pattern);
        free(condition);
    }
}

static int token_fact(const struct scanner *scanner)
{
    return scanner->kind == TOKEN_WORD ? fact_named(scanner->text, strlen(scanner->text)) : NONE;
}

static bool are_comparable(const struct fact *a, const struct fact *b)
{
    if (!a->choices || !b->choices)
        return a->choices == b->choices && (a->type == FACT_TEXT) == (b->type == FACT_TEXT);
    int i = 0;
    while (a->choices[i] && b->choices[i] && strcmp(a->choices[i], b->choices[i]) == 0)
        i++;
    return !a->choices[i] && !b->choices[i];
}

static void read_number(struct scanner *scanner, struct condition *test)
{
    const struct fact *fact = &facts[test->fact];
    bool in_millionths = strstr(fact->meaning, "millionths");
    bool is_percentage = scanner->kind == TOKEN_PERCENTAGE;
    double value = is_percentage ? round(scanner->number * MILLION / 100) : scanner->number;
    if ((is_percentage && !in_millionths) || value != floor(value))
        scan_fail(scanner, "'%s' is compared with a whole number%s, not with '%s'", fact->name,
                  in_millionths ? " of millionths or a percentage" : "", scanner->text);
    else if (value < INT_MIN || value > INT_MAX)
        scan_fail(scanner, "'%s' is outside the 32 bits that a fact has", scanner->text);
    else
        test->value = (int)value;
}

static void refuse_value(struct scanner *scanner, const struct fact *fact)
{
    if (fact->type == FACT_TEXT) {
        scan_fail(scanner, "'%s' is text; test it with: %s matches \"PATTERN\"", fact->name,
                  fact->name);
        return;
    }
    struct nearest nearest = {0};
    if (fact->choices)
        scan_offer_all(scanner, &nearest, fact->choices);
    for (int i = 0; i < FACT_COUNT; i++)
        if (are_comparable(fact, &facts[i]))
            scan_offer(scanner, &nearest, facts[i].name);
    char *expected = format_text(fact->choices ? "a value of '%s'"
                                               : "a number, or a fact of the same type as '%s'",
                                 fact->name);
    scan_fail_unknown(scanner, expected, nearest);
    free(expected);
}

static void read_value(struct scanner *scanner, struct condition *test)
{
    const struct fact *fact = &facts[test->fact];
    int choice = fact_choice_named(test->fact, scanner->text, strlen(scanner->text));
    int second = token_fact(scanner);
    bool is_number = scanner->kind == TOKEN_NUMBER || scanner->kind == TOKEN_PERCENTAGE;
    bool is_ordering = !(test->true_when & BELOW) != !(test->true_when & ABOVE);
    if (choice != NONE)
        test->value = choice;
    else if (second != NONE && are_comparable(fact, &facts[second]) &&
             !(fact->type == FACT_TEXT && is_ordering))
        test->second_fact = second;
    else if (is_number && (fact->type == FACT_NUMBER || fact->type == FACT_FLAG))
        read_number(scanner, test);
    else if (fact->type == FACT_FLAG && (scan_is(scanner, "true") || scan_is(scanner, "false")))
        test->value = scan_is(scanner, "true");
    else
        refuse_value(scanner, fact);
    scan_next(scanner);
}

static void read_pattern(struct scanner *scanner, struct condition *test)
{
    if (facts[test->fact].type != FACT_TEXT)
        scan_fail(scanner, "'%s' is not text, so it cannot match a pattern; compare it with ==",
                  facts[test->fact].name);
    else if (scanner->kind != TOKEN_QUOTED)
        scan_fail_expecting(scanner, "a pattern in quotes, such as \"*error*\"");
    test->kind = CONDITION_MATCH;
    test->pattern = format_text("%s", scanner->text);
    scan_next(scanner);
}

/* Gives the orders for which the sign is true, or 0 if there is no sign. */
static int read_sign(struct scanner *scanner)
{
    static const struct {
        const char *text;
        int true_when;
    } signs[] = {{"==", EQUAL},         {"=", EQUAL}, {"!=", BELOW | ABOVE}, {"<", BELOW},
                 {"<=", BELOW | EQUAL}, {">", ABOVE}, {">=", ABOVE | EQUAL}};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (scan_accept(scanner, signs[i].text))
            return signs[i].true_when;
    return 0;
}

static struct condition *read_test(struct scanner *scanner)
{
    struct condition *test = make(CONDITION_COMPARE);
    test->fact = token_fact(scanner);
    if (test->fact == NONE) {
        struct nearest nearest = {0};
        for (int i = 0; i < FACT_COUNT; i++)
            scan_offer(scanner, &nearest, facts[i].name);
        scan_fail_unknown(scanner, "a fact", nearest);
        return test;
    }
    const struct fact *fact = &facts[test->fact];
    scan_next(scanner);
    test->true_when = read_sign(scanner);
    if (test->true_when)
        read_value(scanner, test);
    else if (scan_accept(scanner, "matches"))
        read_pattern(scanner, test);
    else if (fact->choices)
        scan_fail(scanner, "'%s' needs a value to compare with, as in: %s == %s", fact->name,
                  fact->name, fact->choices[1]);
    else
        test->true_when = BELOW | ABOVE;
    return test;
}

static struct condition *read_list(struct scanner *scanner, int kind, int depth);

static struct condition *read_term(struct scanner *scanner, int depth)
{
    int line = scanner->line;
    if (depth > RULES_MAX_NESTING)
        scan_fail(scanner, "the condition is nested deeper than the limit of %d",
                  RULES_MAX_NESTING);
    if (scan_accept(scanner, "not")) {
        struct condition *negation = make(CONDITION_NOT);
        negation->parts = read_term(scanner, depth + 1);
        return negation;
    }
    if (!scan_accept(scanner, "("))
        return read_test(scanner);
    struct condition *inner = read_list(scanner, CONDITION_ANY, depth + 1);
    if (!scan_accept(scanner, ")")) {
        char *expected = format_text("'and', 'or' or the ')' for the '(' of line %d", line);
        scan_fail_expecting(scanner, expected);
        free(expected);
    }
    return inner;
}

static struct condition *read_list(struct scanner *scanner, int kind, int depth)
{
    struct condition *list = make(kind), **end = &list->parts;
    do {
        *end = kind == CONDITION_ANY ? read_list(scanner, CONDITION_ALL, depth)
                                     : read_term(scanner, depth);
        end = &(*end)->next;
    } while (scan_accept(scanner, kind == CONDITION_ANY ? "or" : "and"));
    return list;
}

struct condition *condition_read(struct scanner *scanner)
{
    return read_list(scanner, CONDITION_ANY, 0);
}

static bool holds_several_names(int fact)
{
    return fact >= BRANCH_FACT_COUNT && (fact - BRANCH_FACT_COUNT) % ARM_FACT_COUNT ==
                                            offsetof(struct arm_facts, calls) / sizeof(int);
}

static bool matches(const struct condition *test, const char *text)
{
    const char *separators = holds_several_names(test->fact) ? " " : "";
    char *names = format_text("%s", text), *rest;
    const char *name = strtok_r(names, separators, &rest);
    while (name && fnmatch(test->pattern, name, FNM_CASEFOLD) != 0)
        name = strtok_r(NULL, separators, &rest);
    bool found = name;
    free(names);
    return found;
}

bool condition_holds(const struct condition *condition, const union view *view)
{
    if (condition->kind == CONDITION_NOT)
        return !condition_holds(condition->parts, view);
    if (condition->parts) {
        bool decisive = condition->kind == CONDITION_ANY;
        for (const struct condition *part = condition->parts; part; part = part->next)
            if (condition_holds(part, view) == decisive)
                return decisive;
        return !decisive;
    }
    int left = view->fact[condition->fact];
    if (condition->kind == CONDITION_MATCH)
        return left && matches(condition, text_of(left));
    int right =
        condition->second_fact == NONE ? condition->value : view->fact[condition->second_fact];
    return condition->true_when & (left < right ? BELOW : left > right ? ABOVE : EQUAL);
}

bool condition_names_arm(const struct condition *condition)
{
    for (; condition; condition = condition->next)
        if (condition->fact >= BRANCH_FACT_COUNT || condition->second_fact >= BRANCH_FACT_COUNT ||
            condition_names_arm(condition->parts))
            return true;
    return false;
}
