#include "predict/rules.h"

#include "predict/rules_condition.h"

#include <stdlib.h>
#include <string.h>

/* The data of a rule that a file added. */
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

struct reader {
    struct scanner scanner;
    struct predictor *predictor;
    /* By number: a line names the built-in heuristic. */
    bool was_named[HEURISTIC_COUNT];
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

/* Puts a rule just before the one that is now at `before`, and gives its new place. */
static int move_rule(struct predictor *predictor, int from, int before)
{
    struct rule *rules = predictor->rules.items, moved = rules[from];
    int to = before > from ? before - 1 : before, step = to > from ? 1 : -1;
    for (int i = from; i != to; i += step)
        rules[i] = rules[i + step];
    rules[to] = moved;
    return to;
}

static int read_heuristic(struct reader *reader)
{
    struct scanner *scanner = &reader->scanner;
    int found = scanner->kind == TOKEN_WORD ? rules_find(reader->predictor, scanner->text) : NONE;
    if (found == NONE) {
        struct nearest nearest = {0};
        for (int i = 0; i < reader->predictor->rules.count; i++)
            scan_offer(scanner, &nearest, reader->predictor->rules.items[i].heuristic.name);
        scan_fail_unknown(scanner, "a heuristic", nearest);
    }
    scan_next(scanner);
    return found;
}

static void read_probability(struct scanner *scanner, struct rule *rule)
{
    if (scanner->kind == TOKEN_NUMBER)
        scan_fail(scanner, "a probability is a percentage, as in 2%%; '%s' lacks the %% sign",
                  scanner->text);
    else if (scanner->number <= 0 || scanner->number >= 100)
        scan_fail(scanner,
                  "a probability lies between 0%% and 100%%, and '%s' does not; for "
                  "near certainty write 0.01%% or 99.99%%",
                  scanner->text);
    else if (strcmp(rule->heuristic.name, RULES_LEARNED) == 0)
        scan_fail(scanner,
                  "'learned' takes its probabilities from the model; 'odds fit' trains one");
    if (rule->number != NONE && rule->heuristic.probability < 0)
        rule->apply = apply_constant;
    rule->heuristic.probability = scanner->number / 100;
    scan_next(scanner);
}

/* Gives the rule's new place. */
static int read_order(struct reader *reader, int at)
{
    bool after = scan_is(&reader->scanner, "after");
    struct added *added = added_data(&reader->predictor->rules.items[at]);
    scan_next(&reader->scanner);
    int neighbour = read_heuristic(reader);
    if (neighbour == at)
        scan_fail(&reader->scanner, "a heuristic cannot come before or after itself");
    if (added)
        added->was_placed = true;
    return neighbour == NONE ? at : move_rule(reader->predictor, at, neighbour + after);
}

enum setting { SETTING_PROBABILITY, SETTING_COMBINATION, SETTING_SWITCH, SETTING_ORDER, SETTINGS };

/* Reads up to 'when' or the end of the line. Gives the rule's new place. */
static int read_settings(struct reader *reader, int at)
{
    static const char *const words[] = {"first",  "ds",    "on",   "off",
                                        "before", "after", "when", NULL};
    static const char *const names[] = {"the probability", "'first' or 'ds'", "'on' or 'off'",
                                        "the order"};
    struct scanner *scanner = &reader->scanner;
    bool given[SETTINGS] = {0};
    reader->predictor->rules.items[at].off = false;
    while (scanner->kind > TOKEN_END_OF_LINE && !scan_is(scanner, "when")) {
        struct rule *rule = &reader->predictor->rules.items[at];
        enum setting setting;
        if (scanner->kind == TOKEN_PERCENTAGE || scanner->kind == TOKEN_NUMBER) {
            setting = SETTING_PROBABILITY;
            read_probability(scanner, rule);
        } else if (scan_is(scanner, "first") || scan_is(scanner, "ds")) {
            setting = SETTING_COMBINATION;
            rule->heuristic.combination = scan_is(scanner, "ds") ? COMBINE_DS : COMBINE_FIRST;
            scan_next(scanner);
        } else if (scan_is(scanner, "on") || scan_is(scanner, "off")) {
            setting = SETTING_SWITCH;
            rule->off = scan_is(scanner, "off");
            scan_next(scanner);
        } else if (scan_is(scanner, "before") || scan_is(scanner, "after")) {
            setting = SETTING_ORDER;
            at = read_order(reader, at);
        } else {
            struct nearest nearest = {0};
            scan_offer_all(scanner, &nearest, words);
            scan_fail_unknown(scanner, "a setting", nearest);
            break;
        }
        if (given[setting])
            scan_fail(scanner, "the line gives %s twice", names[setting]);
        given[setting] = true;
    }
    const struct heuristic *heuristic = &reader->predictor->rules.items[at].heuristic;
    if (given[SETTING_ORDER] && heuristic->combination != COMBINE_FIRST)
        scan_fail(scanner, "'%s' is combined by 'ds', where order has no effect; add 'first'",
                  heuristic->name);
    return at;
}

static void read_set(struct reader *reader)
{
    struct scanner *scanner = &reader->scanner;
    int at = read_heuristic(reader);
    if (at == NONE)
        return;
    if (reader->predictor->rules.items[at].number != NONE)
        reader->was_named[reader->predictor->rules.items[at].number] = true;
    if (scanner->kind <= TOKEN_END_OF_LINE)
        scan_fail_expecting(scanner, "a setting, such as 20% or 'off'");
    read_settings(reader, at);
    if (scan_is(scanner, "when"))
        scan_fail(scanner,
                  "'set' cannot change a condition; switch the heuristic off and 'add' one");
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

/* Gives the new rule's place. */
static int add_rule(struct predictor *predictor, const char *name)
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

static void read_add(struct reader *reader)
{
    struct scanner *scanner = &reader->scanner;
    struct predictor *predictor = reader->predictor;
    /* A later release may take the same name, and the file must go on meaning what it did. */
    int built_in = scanner->kind == TOKEN_WORD ? rules_find(predictor, scanner->text) : NONE;
    if (built_in != NONE && predictor->rules.items[built_in].number != NONE) {
        move_rule(predictor, built_in, predictor->rules.count);
        predictor->rules.count--;
    }
    if (scanner->kind != TOKEN_WORD)
        scan_fail_expecting(scanner, "a name for the new heuristic");
    else if (rules_find(predictor, scanner->text) != NONE)
        scan_fail(scanner, "there is a heuristic '%s' already; 'set' changes it", scanner->text);
    else if (predictor->rules.count > HEURISTIC_COUNT + RULES_MAX_ADDED)
        scan_fail(scanner, "the file adds more than the limit of %d heuristics", RULES_MAX_ADDED);
    if (scanner->problem)
        return;
    int at = add_rule(predictor, scanner->text);
    struct added *added = added_data(&predictor->rules.items[at]);
    scan_next(scanner);
    at = read_settings(reader, at);
    if (predictor->rules.items[at].heuristic.probability < 0)
        scan_fail(scanner, "'%s' needs a probability, such as 2%%", added->name);
    if (!scan_accept(scanner, "when"))
        scan_fail_expecting(scanner, "'when' and a condition");
    added->condition = condition_read(scanner);
    if (scanner->kind > TOKEN_END_OF_LINE) {
        struct nearest nearest = {0};
        scan_offer_all(scanner, &nearest, (const char *const[]){"and", "or", "matches", NULL});
        scan_fail_unknown(scanner, "a way to go on with the condition", nearest);
    }
    if (!condition_names_arm(added->condition))
        scan_fail(scanner,
                  "the condition of '%s' cannot tell one arm from another; add a fact "
                  "of the arm, such as 'is_true' or 'relation'",
                  added->name);
}

static void read_size(struct reader *reader)
{
    struct scanner *scanner = &reader->scanner;
    struct size_rule rule = {.level = LEVEL_NO, .line = scanner->line};
    struct nearest nearest = {0};
    for (; rule.level < LEVEL_COUNT && !scan_is(scanner, size_level_name(rule.level)); rule.level++)
        scan_offer(scanner, &nearest, size_level_name(rule.level));
    if (rule.level == LEVEL_COUNT)
        scan_fail_unknown(scanner, "a size level, 'no', 'balanced' or 'max'", nearest);
    scan_next(scanner);
    rule.of_loops = scan_accept(scanner, "loops");
    do {
        if (scanner->kind != TOKEN_QUOTED) {
            scan_fail_expecting(scanner, "a pattern for function names, in quotes");
            return;
        }
        rule.pattern = format_text("%s", scanner->text);
        *ARRAY_ADD(reader->predictor->sizes) = rule;
        scan_next(scanner);
    } while (scanner->kind > TOKEN_END_OF_LINE);
}

static void read_version(struct scanner *scanner)
{
    if (!scan_accept(scanner, RULES_FORMAT) || scanner->kind != TOKEN_NUMBER)
        scan_fail(scanner, "a rules file starts with the line '" RULES_FORMAT " %d'",
                  RULES_VERSION);
    else if (scanner->number != RULES_VERSION)
        scan_fail(scanner, "the rules have format version %s, and this odds reads %d",
                  scanner->text, RULES_VERSION);
    scan_next(scanner);
    if (scanner->kind > TOKEN_END_OF_LINE)
        scan_fail_expecting(scanner, "the end of the line");
}

static void read_line(struct reader *reader)
{
    static const struct {
        const char *word;
        void (*read)(struct reader *reader);
    } kinds[] = {{"set", read_set}, {"add", read_add}, {"size", read_size}};
    struct nearest nearest = {0};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (scan_accept(&reader->scanner, kinds[i].word)) {
            kinds[i].read(reader);
            return;
        }
        scan_offer(&reader->scanner, &nearest, kinds[i].word);
    }
    scan_fail_unknown(&reader->scanner, "a line's first word, 'set', 'add' or 'size'", nearest);
}

/* Without the model, the guesses that it stood in for come back. */
static void restore_guesses(const struct reader *reader)
{
    for (int i = 0; i < reader->predictor->rules.count; i++) {
        struct rule *rule = &reader->predictor->rules.items[i];
        if (rule->number != NONE && !reader->was_named[rule->number])
            rule->off = false;
    }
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

const char *rules_add_caller(struct predictor *predictor, const char *name,
                             enum combination combination, rules_caller *caller, void *data)
{
    if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")])
        return "a name is made of small letters, digits and underscores";
    if (rules_find(predictor, name) != NONE)
        return "a heuristic has that name already";
    int at = add_rule(predictor, name);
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

char *rules_read(struct predictor *predictor, bool learned, const char *path, const char *text,
                 size_t size)
{
    struct reader reader = {.predictor = predictor};
    predictor->rules.items[rules_find(predictor, RULES_LEARNED)].off = !learned;
    scan_start(&reader.scanner, path, text, size);
    read_version(&reader.scanner);
    while (reader.scanner.kind == TOKEN_END_OF_LINE) {
        scan_next(&reader.scanner);
        read_line(&reader);
    }
    if (predictor->rules.items[rules_find(predictor, RULES_LEARNED)].off)
        restore_guesses(&reader);
    for (int i = 0; i < predictor->rules.count; i++)
        find_stronger(predictor, i);
    return reader.scanner.problem;
}
