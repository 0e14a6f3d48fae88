/* Changes to a predictor's list of rules. */
#include "predict/rules.h"

#include "predict/rules_condition.h"

#include <stdlib.h>
#include <string.h>

/* The data of a rule that a file or another plugin added. */
struct added {
    char *name;
    /* One of the two. */
    struct condition *condition;
    rules_caller *caller;
    void *caller_data;
    bool was_placed;
    /* The built-in order mixes hints and proofs with guesses, so no place in it is after all of the
       former and before all of the latter. The rule stands before the guesses and gives way to
       these. */
    struct predictor stronger;
};

/* The probability that a rule gives the other arm of a two-way branch, or a negative number. */
static double apply_to_other(const struct rule *rule, const union view *view)
{
    if (view->branch.arms != 2)
        return -1;
    union view mirrored = {.branch = view->branch, .arm = view->other, .other = view->arm};
    return rule->apply(rule, &mirrored);
}

static bool has_opinion(const struct rule *rule, const union view *view)
{
    bool of_arm = rule->apply(rule, view) >= 0, of_other = apply_to_other(rule, view) >= 0;
    return rule->heuristic.probability < 0 ? of_arm || of_other : of_arm != of_other;
}

static bool gives_way(const struct added *added, const union view *view)
{
    for (int i = 0; i < added->stronger.rules.count; i++)
        if (has_opinion(&added->stronger.rules.items[i], view))
            return true;
    return false;
}

static double apply_added(const struct rule *rule, const union view *view)
{
    const struct added *added = rule->data;
    return condition_holds(added->condition, view) && !gives_way(added, view)
               ? rule->heuristic.probability
               : -1;
}

static double apply_caller(const struct rule *rule, const union view *view, int edge)
{
    const struct added *added = rule->data;
    return gives_way(added, view) ? -1 : added->caller(added->caller_data, view, edge);
}

static double apply_formula(const struct rule *rule, const union view *view)
{
    return heuristic_apply(rule->number, -1, view);
}

/* A constant in place of a formula. Of two arms with an answer, it goes to the likelier. */
static double apply_constant(const struct rule *rule, const union view *view)
{
    struct rule formula = {.apply = apply_formula, .number = rule->number};
    double computed = apply_formula(rule, view);
    /* The cases of a hinted switch share their probability, so one constant cannot serve. */
    if (computed < 0 || (view->branch.arms != 2 && rule->number == HEURISTIC_hint))
        return computed;
    return computed > apply_to_other(&formula, view) ? rule->heuristic.probability : -1;
}

static struct added *added_data(const struct rule *rule)
{
    return rule->apply == apply_added || rule->apply_at ? (struct added *)rule->data : NULL;
}

int rules_find(const struct predictor *predictor, const char *name)
{
    for (int i = 0; i < predictor->rules.count; i++)
        if (strcmp(predictor->rules.items[i].heuristic.name, name) == 0)
            return i;
    return NONE;
}

struct rule *rules_learned(const struct predictor *predictor)
{
    return &predictor->rules.items[rules_find(predictor, RULES_LEARNED)];
}

void rules_free(struct predictor *predictor)
{
    for (int i = 0; i < predictor->rules.count; i++) {
        struct added *added = added_data(&predictor->rules.items[i]);
        if (added) {
            free(added->name);
            if (added->condition)
                condition_free(added->condition);
            free(added->stronger.rules.items);
            free(added);
        }
    }
    for (int i = 0; i < predictor->sizes.count; i++)
        free(predictor->sizes.items[i].pattern);
    free(predictor->sizes.items);
    free(predictor->rules.items);
    *predictor = (struct predictor){0};
}

static int move_rule(struct predictor *predictor, int from, int before)
{
    struct rule *rules = predictor->rules.items, moved = rules[from];
    int to = before > from ? before - 1 : before, step = to > from ? 1 : -1;
    for (int i = from; i != to; i += step)
        rules[i] = rules[i + step];
    rules[to] = moved;
    return to;
}

int rules_place(struct predictor *predictor, int from, int before)
{
    struct added *added = added_data(&predictor->rules.items[from]);
    if (added)
        added->was_placed = true;
    return move_rule(predictor, from, before);
}

void rules_remove_built_in(struct predictor *predictor, int at)
{
    move_rule(predictor, at, predictor->rules.count);
    predictor->rules.count--;
}

void rule_set_probability(struct rule *rule, double probability)
{
    if (rule->number != NONE && rule->heuristic.probability < 0)
        rule->apply = apply_constant;
    rule->heuristic.probability = probability;
}

void rule_set_condition(struct rule *rule, struct condition *condition)
{
    added_data(rule)->condition = condition;
}

static int first_built_in_guess(const struct predictor *predictor)
{
    const struct rule *rules = predictor->rules.items;
    int at = 0;
    while (at < predictor->rules.count - 1 &&
           (rules[at].number == NONE || rules[at].heuristic.evidence != EVIDENCE_GUESSED))
        at++;
    return at;
}

int rules_add(struct predictor *predictor, const char *name)
{
    struct added *added = allocate_zeroed(1, sizeof *added);
    added->name = format_text("%s", name);
    *ARRAY_ADD(predictor->rules) = (struct rule){.heuristic = {.name = added->name,
                                                               .combination = COMBINE_FIRST,
                                                               .evidence = EVIDENCE_GUESSED,
                                                               .probability = -1},
                                                 .apply = apply_added,
                                                 .number = NONE,
                                                 .data = added};
    return move_rule(predictor, predictor->rules.count - 1, first_built_in_guess(predictor));
}

static void find_stronger(const struct predictor *predictor, int at)
{
    const struct rule *rules = predictor->rules.items;
    struct added *added = added_data(&rules[at]);
    if (!added || added->was_placed || rules[at].heuristic.combination != COMBINE_FIRST)
        return;
    for (int i = at + 1; i < predictor->rules.count; i++)
        if (!rules[i].off && rules[i].heuristic.combination == COMBINE_FIRST &&
            rules[i].heuristic.evidence > EVIDENCE_GUESSED)
            *ARRAY_ADD(added->stronger.rules) = rules[i];
}

void rules_settle(const struct predictor *predictor)
{
    for (int i = 0; i < predictor->rules.count; i++)
        find_stronger(predictor, i);
}

const char *rules_add_caller(struct predictor *predictor, const char *name,
                             enum combination combination, rules_caller *caller, void *data)
{
    if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")])
        return "a name is made of small letters, digits and underscores";
    if (rules_find(predictor, name) != NONE)
        return "a heuristic has that name already";
    int at = rules_add(predictor, name);
    struct rule *rule = &predictor->rules.items[at];
    struct added *added = added_data(rule);
    added->caller = caller;
    added->caller_data = data;
    rule->heuristic.combination = combination;
    rule->apply = NULL;
    rule->apply_at = apply_caller;
    find_stronger(predictor, at);
    return NULL;
}
