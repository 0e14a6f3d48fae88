/* Random text from a grammar. Each line of a grammar is "RULE WEIGHT TEXT", one alternative of
   RULE, or a comment that starts with #. TEXT is copied, except for:

     \n \t \s       a new line at the current indentation, a tab, a space
     \> \<          indent by two more, or two fewer, columns
     @RULE@         one expansion of RULE
     @RULE*2-5@     two to five expansions
     @RULE*SIZE@    as many as the command line says; these are the numbered items
     @3-9@          a number in that range
     @item@         the number of the current item
     @earlier@      the number of an item before it, or 0
     @word@ @Word@  a made-up word, drawn with the long-tailed frequencies of real ones

   Deep in the recursion a rule's first alternative is always taken, so that one must end it. */
#include "generate.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ALTERNATIVES = 512, MAX_LINE = 1024, MAX_DEPTH = 14, VOCABULARY = 20000 };

static struct alternative {
    char rule[MAX_LINE];
    const char *text;
    long weight;
} alternatives[MAX_ALTERNATIVES];
static int alternative_count;
static long item_count, item;
static int indentation;

static void read_grammar(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        fail("cannot read", path);
    for (struct alternative *next = alternatives; fgets(next->rule, MAX_LINE, file);) {
        char *line = next->rule;
        line[strcspn(line, "\n")] = '\0';
        if (line[0] == '#' || line[0] == '\0')
            continue;
        char *rest = line + strcspn(line, " ");
        if (*rest == '\0' || ++alternative_count == MAX_ALTERNATIVES)
            fail("no weight, or too many lines, at", line);
        *rest = '\0';
        next->weight = strtol(rest + 1, &rest, 10);
        next->text = rest + (*rest == ' ');
        next++;
    }
    fclose(file);
}

static const char *choose(const char *rule, int depth)
{
    const char *chosen = NULL;
    long total = 0;
    for (int i = 0; i < alternative_count; i++) {
        if (strcmp(alternatives[i].rule, rule) != 0)
            continue;
        if (depth > MAX_DEPTH)
            return alternatives[i].text;
        total += alternatives[i].weight;
        if (random_between(1, total) <= alternatives[i].weight)
            chosen = alternatives[i].text;
    }
    if (!chosen)
        fail("no such rule", rule);
    return chosen;
}

static void write_word(int capital)
{
    static const char *const onsets[] = {"t", "s", "n", "r", "l", "d", "m", "c", "th", "p", "st"};
    static const char *const rhymes[] = {"e", "a", "o", "in", "er", "u", "ing", "al", "ou"};
    for (long rank = (long)pow(VOCABULARY, random_fraction()); rank > 0; rank /= 29) {
        const char *onset = onsets[rank % 11];
        printf("%c%s%s", capital ? toupper(*onset) : *onset, onset + 1, rhymes[rank % 9]);
        capital = 0;
    }
}

static long number_in(const char *range)
{
    char *dash;
    long low = strtol(range, &dash, 10);
    return *dash == '-' ? random_between(low, strtol(dash + 1, NULL, 10)) : low;
}

static void write_escape(char letter)
{
    switch (letter) {
    case 'n': printf("\n%*s", indentation, ""); break;
    case 't': putchar('\t'); break;
    case 's': putchar(' '); break;
    case '>': indentation += 2; break;
    case '<': indentation -= 2; break;
    default: putchar(letter);
    }
}

static void write_text(const char *text, int depth);

static void write_reference(char *name, int depth)
{
    char *repeats = strchr(name, '*');
    if (repeats)
        *repeats++ = '\0';
    if (isdigit((unsigned char)name[0])) {
        printf("%ld", number_in(name));
    } else if (strcmp(name, "item") == 0) {
        printf("%ld", item);
    } else if (strcmp(name, "earlier") == 0) {
        printf("%ld", item > 0 ? random_between(0, item - 1) : 0);
    } else if (strcmp(name, "word") == 0 || strcmp(name, "Word") == 0) {
        write_word(name[0] == 'W');
    } else if (repeats && strcmp(repeats, "SIZE") == 0) {
        for (item = 1; item <= item_count; item++)
            write_text(choose(name, depth), depth + 1);
    } else {
        for (long left = repeats ? number_in(repeats) : 1; left > 0; left--)
            write_text(choose(name, depth), depth + 1);
    }
}

static void write_text(const char *text, int depth)
{
    for (const char *next = text; *next; next++) {
        if (*next == '\\' && next[1]) {
            write_escape(*++next);
        } else if (*next == '@') {
            char name[MAX_LINE];
            int length = (int)strcspn(++next, "@");
            if (next[length] == '\0')
                fail("unmatched @ in", text);
            snprintf(name, sizeof name, "%.*s", length, next);
            write_reference(name, depth);
            next += length;
        } else {
            putchar(*next);
        }
    }
}

void write_expansion(const char *grammar_path, const char *rule, long size)
{
    read_grammar(grammar_path);
    item_count = size;
    write_text(choose(rule, 0), 0);
}
