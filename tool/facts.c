/* odds facts: prints the tables of facts and heuristics. The output is docs/facts.md, and is laid
   out to be read on a terminal as well. */
#include "predict/rules.h"
#include "tool/arguments.h"
#include "tool/terminal.h"
#include "tool/verbs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: odds facts\n"
    "\n"
    "Lists, as Markdown, the facts that rules may test and the heuristics that they may change.\n";

#define AS_TEST(name, combination, evidence, probability, test) #test,
static const char *const tests[HEURISTIC_COUNT] = {HEURISTICS(AS_TEST)};

static void print_facts(int first, int count)
{
    static const char *const types[] = {"number", "flag", "choice", "text"};
    printf("| %-22s | %-6s | Meaning |\n|---|---|---|\n", "Fact", "Type");
    for (const struct fact *fact = facts + first; fact < facts + first + count; fact++) {
        printf("| `%s`%*s | %-6s | ", fact->name, 20 - (int)strlen(fact->name), "",
               types[fact->type]);
        for (const char *c = fact->meaning; *c; c++)
            printf(*c == '|' ? "\\%c" : "%c", *c);
        for (int i = 0; fact->choices && fact->choices[i]; i++)
            printf("%s`%s`", i ? ", " : ": ", fact->choices[i]);
        puts(" |");
    }
}

/* Turns a test in C into the words of a rules file. */
static void print_test(const char *test)
{
    static const char *const spellings[][2] = {{"a->", ""},   {"b->", ""},  {"o->", "other."},
                                               {"&&", "and"}, {"||", "or"}, {"!=", "!="},
                                               {"!", "not "}};
    enum { SPELLINGS = sizeof spellings / sizeof *spellings };
    while (*test) {
        int i = 0;
        while (i < SPELLINGS && strncmp(test, spellings[i][0], strlen(spellings[i][0])) != 0)
            i++;
        if (i < SPELLINGS) {
            fputs(spellings[i][1], stdout);
            test += strlen(spellings[i][0]);
        } else if (isupper((unsigned char)*test)) {
            /* An enumerator's prefix goes, and a macro's name stays. */
            int capitals = (int)strspn(test, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
            printf("%.*s", islower((unsigned char)test[capitals]) ? 0 : capitals, test);
            test += capitals;
        } else {
            putchar(*test++);
        }
    }
}

static void print_heuristics(const struct predictor *predictor)
{
    static const char *const evidence[] = {"guessed", "idiom", "hinted", "proved"};
    printf("| %-24s | %-8s | %-5s | %-8s | %-10s | Test of the arm |\n|---|---|---|---|---|---|\n",
           "Heuristic", "Taken", "By", "Evidence", "With model");
    for (int i = 0; i < predictor->rules.count; i++) {
        const struct rule *rule = &predictor->rules.items[i];
        const struct heuristic *heuristic = &rule->heuristic;
        char taken[32] = "computed";
        if (heuristic->probability >= 0)
            snprintf(taken, sizeof taken, "%g%%", 100 * heuristic->probability);
        printf("| `%s`%*s | %-8s | %-5s | %-8s | %-10s | ", heuristic->name,
               22 - (int)strlen(heuristic->name), "", taken,
               heuristic->combination == COMBINE_FIRST ? "first" : "ds",
               evidence[heuristic->evidence], rule->off ? "off" : "on");
        if (rule->number == NONE) {
            puts("the model, on every branch |");
            continue;
        }
        putchar('`');
        print_test(tests[rule->number]);
        puts("` |");
    }
}

static void print_page(const struct predictor *predictor)
{
    puts(
        "# Facts and heuristics\n\n"
        "These are the names that [rules](lab.md#rules-files) use. The page is generated from the\n"
        "tables in `predict/` by `build/odds facts >docs/facts.md`.\n\n"
        "## Facts of a branch\n\n"
        "A fact that does not apply is 0, empty, or the first of its choices.\n");
    print_facts(0, BRANCH_FACT_COUNT);
    puts("\n## Facts of an arm\n\n"
         "An arm's *path* is what is sure to run because it was taken, and its *region* is what "
         "can\n"
         "run only then. `other.NAME` is the same fact of the other arm of a two-way branch.\n");
    print_facts(BRANCH_FACT_COUNT, ARM_FACT_COUNT);
    puts("\n## Heuristics\n\n"
         "In order of priority. *Taken* is the probability of an arm that passes the test; a "
         "loop's\n"
         "exits share theirs. Three forms are C's and not for rules: `A ? B : C`; `IS_ZERO(b)`, "
         "for\n"
         "`right == constant and constant == 0`; and `IS_COUNTER(F)`, for `F >= up and F <= "
         "stepped`.\n");
    print_heuristics(predictor);
}

int facts_verb(int argc, char **argv)
{
    static const struct option known[] = {{"help", no_argument, NULL, 'h'}, {0}};
    struct arguments arguments = {
        .command = "odds facts", .usage = usage, .letters = "h", .known = known};
    arguments_next(&arguments, argc, argv);
    if (arguments.is_over || optind != argc)
        return arguments_refuse(&arguments, "it takes no arguments");
    struct predictor predictor = {0};
    char *problem = predictor_choose(&predictor, arguments.choices);
    if (!problem)
        print_page(&predictor);
    rules_free(&predictor);
    return terminal_complain(problem);
}
