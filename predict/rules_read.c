/* The lines of a rules file. */
#include "predict/rules.h"
#include "predict/rules_condition.h"

#include <string.h>

struct reader {
    struct scanner scanner;
    struct predictor *predictor;
    /* By number: a line names the built-in heuristic. */
    bool was_named[HEURISTIC_COUNT];
};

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
    rule_set_probability(rule, scanner->number / 100);
    scan_next(scanner);
}

/* Gives the rule's new place. */
static int read_order(struct reader *reader, int at)
{
    bool after = scan_is(&reader->scanner, "after");
    scan_next(&reader->scanner);
    int neighbour = read_heuristic(reader);
    if (neighbour == at)
        scan_fail(&reader->scanner, "a heuristic cannot come before or after itself");
    return neighbour == NONE ? at : rules_place(reader->predictor, at, neighbour + after);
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

static void read_add(struct reader *reader)
{
    struct scanner *scanner = &reader->scanner;
    struct predictor *predictor = reader->predictor;
    /* A later release may take the same name, and the file must go on meaning what it did. */
    int built_in = scanner->kind == TOKEN_WORD ? rules_find(predictor, scanner->text) : NONE;
    if (built_in != NONE && predictor->rules.items[built_in].number != NONE)
        rules_remove_built_in(predictor, built_in);
    if (scanner->kind != TOKEN_WORD)
        scan_fail_expecting(scanner, "a name for the new heuristic");
    else if (rules_find(predictor, scanner->text) != NONE)
        scan_fail(scanner, "there is a heuristic '%s' already; 'set' changes it", scanner->text);
    else if (predictor->rules.count > HEURISTIC_COUNT + RULES_MAX_ADDED)
        scan_fail(scanner, "the file adds more than the limit of %d heuristics", RULES_MAX_ADDED);
    if (scanner->problem)
        return;
    int at = rules_add(predictor, scanner->text);
    const char *name = predictor->rules.items[at].heuristic.name;
    scan_next(scanner);
    at = read_settings(reader, at);
    if (predictor->rules.items[at].heuristic.probability < 0)
        scan_fail(scanner, "'%s' needs a probability, such as 2%%", name);
    if (!scan_accept(scanner, "when"))
        scan_fail_expecting(scanner, "'when' and a condition");
    struct condition *condition = condition_read(scanner);
    rule_set_condition(&predictor->rules.items[at], condition);
    if (scanner->kind > TOKEN_END_OF_LINE) {
        struct nearest nearest = {0};
        scan_offer_all(scanner, &nearest, (const char *const[]){"and", "or", "matches", NULL});
        scan_fail_unknown(scanner, "a way to go on with the condition", nearest);
    }
    if (!condition_names_arm(condition))
        scan_fail(scanner,
                  "the condition of '%s' cannot tell one arm from another; add a fact "
                  "of the arm, such as 'is_true' or 'relation'",
                  name);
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

char *rules_read(struct predictor *predictor, bool learned, const char *path, const char *text,
                 size_t size)
{
    struct reader reader = {.predictor = predictor};
    rules_learned(predictor)->off = !learned;
    scan_start(&reader.scanner, path, text, size);
    read_version(&reader.scanner);
    while (reader.scanner.kind == TOKEN_END_OF_LINE) {
        scan_next(&reader.scanner);
        read_line(&reader);
    }
    if (rules_learned(predictor)->off)
        restore_guesses(&reader);
    rules_settle(predictor);
    return reader.scanner.problem;
}
