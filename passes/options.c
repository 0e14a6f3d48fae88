#include "passes/options.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct options options = {.verify = VERIFY_OFF};

static const struct key {
    const char *name;
    /* As help shows them. A choice is stored as its place in this list. */
    const char *values;
    enum {
        KEY_FLAG,
        KEY_CHOICE,
        KEY_OPTIONAL_CHOICE,
        KEY_LIST,
        KEY_NUMBER,
        KEY_GLOB,
        KEY_PATH
    } type;
    void *setting;
    const char *meaning;
} keys[] = {
    {"predict", "learned|classic|off", KEY_CHOICE, &options.predict,
     "how branches are predicted; off keeps GCC's estimate"},
    {"repair", "on|off", KEY_CHOICE, &options.repair,
     "mend the profile after each pass that damages it"},
    {"observe", "", KEY_FLAG, &options.observe, "change nothing in the generated code"},
    {"verify", "table|warn|error", KEY_OPTIONAL_CHOICE, &options.verify,
     "list the passes that damage the profile, or diagnose what stays unrepaired"},
    {"warn", "hints,cold,error", KEY_LIST, &options.warn,
     "warn of lost or wrong hints, or of loops compiled for size; with error, fail"},
    {"costs", "", KEY_FLAG, &options.costs, "add each pass's change in estimated size and time"},
    {"dump", "", KEY_FLAG, &options.dump, "write each branch's reasons to a GCC dump file, *.odds"},
    {"report", "DIR", KEY_PATH, &options.report,
     "write what the plugin saw and did to a file in DIR"},
    {"rules", "FILE", KEY_PATH, &options.rules, "change the heuristics, or add your own"},
    {"model", "FILE", KEY_PATH, &options.model, "predict with a model from 'odds fit'"},
    {"profile", "FILE", KEY_PATH, &options.profile,
     "optimise by a portable profile from 'odds profile'"},
    {"map", "", KEY_FLAG, &options.map,
     "record each conditional jump's probability in an ELF section"},
    {"expectify", "SEED", KEY_NUMBER, &options.expectify,
     "plant hints on some branches, and list the passes that lose them"},
    {"only", "GLOB", KEY_GLOB, &options.only, "work only on matching files and functions"},
    {"skip", "GLOB", KEY_GLOB, &options.skip, "leave matching files and functions alone"},
    {"pass", "GLOB", KEY_GLOB, &options.pass, "report only on matching passes"},
    {"stamp", "TEXT", KEY_PATH, &options.stamp,
     "ignored; a checksum here makes build tools and ccache notice changed files"},
    {"disable", "", KEY_FLAG, &options.disable, "do nothing"},
    {"help", "", KEY_FLAG, &options.help, "print this list"},
};
static const struct key *const keys_end = keys + sizeof keys / sizeof *keys;

static int find_choice(const char *choices, const char *value, size_t value_length)
{
    for (int i = 0; *choices; i++) {
        size_t length = strcspn(choices, "|,");
        if (length == value_length && strncmp(choices, value, length) == 0)
            return i;
        choices += length + (choices[length] != '\0');
    }
    return -1;
}

static char *set_choices(const struct key *key, const char *value)
{
    for (;; value++) {
        size_t length = key->type == KEY_LIST ? strcspn(value, ",") : strlen(value);
        int choice = find_choice(key->values, value, length), *setting = key->setting;
        if (choice < 0)
            return format_text("'%.*s' is not a value of '%s'; the valid values are %s",
                               (int)length, value, key->name, key->values);
        *setting = key->type == KEY_LIST ? *setting | 1 << choice : choice;
        value += length;
        if (!*value)
            return NULL;
    }
}

static char *set(const struct key *key, const char *value)
{
    if (key->type == KEY_FLAG) {
        *(int *)key->setting = true;
        return value ? format_text("'%s' takes no value", key->name) : NULL;
    }
    if (!value && key->type == KEY_OPTIONAL_CHOICE) {
        *(int *)key->setting = 0;
        return NULL;
    }
    if (!value || !*value)
        return format_text("'%s' needs a value: %s=%s", key->name, key->name, key->values);
    /* GCC drops a character from the end for each one. */
    if (strchr(value, '='))
        return format_text("GCC cannot pass on a value with '=' in it, as that of '%s' has",
                           key->name);
    if (key->type == KEY_NUMBER && value[strspn(value, "0123456789")])
        return format_text("'%s' needs a whole number, not '%s'", key->name, value);
    if (key->type == KEY_PATH || key->type == KEY_NUMBER) {
        *(const char **)key->setting = value;
        return NULL;
    }
    if (key->type == KEY_GLOB) {
        *ARRAY_ADD(((struct globs *)key->setting)->patterns) = value;
        return NULL;
    }
    return set_choices(key, value);
}

char *options_set(const char *name, const char *value)
{
    for (const struct key *key = keys; key < keys_end; key++)
        if (strcmp(key->name, name) == 0)
            return set(key, value);
    char *message = format_text("unknown key '%s'; the valid keys are", name);
    for (const struct key *key = keys; key < keys_end; key++)
        append_text(&message, "%s %s", key == keys ? "" : ",", key->name);
    return message;
}

char *options_help(void)
{
    char *help =
        format_text("odds: arguments are -fplugin-arg-odds-KEY[=VALUE], after -fplugin=\n");
    for (const struct key *key = keys; key < keys_end; key++) {
        char usage[64];
        (void)snprintf(usage, sizeof usage,
                       key->type == KEY_FLAG              ? "%s%s"
                       : key->type == KEY_OPTIONAL_CHOICE ? "%s[=%s]"
                                                          : "%s=%s",
                       key->name, key->values);
        append_text(&help, "  %-28s %s\n", usage, key->meaning);
    }
    return help;
}

bool globs_match(const struct globs *globs, const char *text)
{
    for (int i = 0; text && i < globs->patterns.count; i++)
        if (fnmatch(globs->patterns.items[i], text, 0) == 0)
            return true;
    return false;
}
