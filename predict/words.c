#include "predict/words.h"

#include "profile/index_map.h"

#include <string.h>

/* Words this long also count at the start or the end of a longer one, as in "xmalloc". */
enum { MIN_AFFIX = 4 };

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long lists go on over several lines
static const char *const vocabulary[] = {
    [TOPIC_error] =
        "error err errno fail failure fatal panic abort die throw raise exception warn warning "
        "invalid illegal bad corrupt overflow oom nomem complain usage assert unreachable bug exit",
    [TOPIC_debug] = "debug dbg trace verbose verbosity log dump hook stats profile quiet",
    [TOPIC_print] = "print printf puts fputs message msg report show display",
    [TOPIC_grow] = "grow realloc resize expand extend enlarge rehash reserve flush fill refill "
                   "more slow gc collect",
    [TOPIC_allocate] = "alloc new create make dup clone",
    [TOPIC_release] = "free delete destroy release dispose close cleanup clear unref dt remove",
    [TOPIC_setup] = "init setup start open reset guard once first",
    [TOPIC_compare] = "cmp compare strcmp strncmp memcmp casecmp",
    [TOPIC_equal] = "equal eq same match",
    [TOPIC_unequal] = "unequal differ",
    [TOPIC_end] = "end eof done last finish stop empty tail",
    [TOPIC_check] = "is has can check valid test ok verify need",
    [TOPIC_find] = "find lookup search found hash cache strchr memchr strstr",
    [TOPIC_limit] = "max min limit lim cap capacity bound best threshold avail left remain room",
    [TOPIC_size] =
        "size sz len strlen length count cnt num n nb width height depth bits bytes total",
    [TOPIC_link] = "next prev parent child head link node list sibling root",
    [TOPIC_kind] = "type kind tag op opcode state code token tok class",
    [TOPIC_option] = "flag option opt mode use enable level config",
    [TOPIC_status] = "rc ret res result status rv retval",
    [TOPIC_copy] = "copy memcpy memmove memset strcpy move swap",
    [TOPIC_read] = "get getc read peek pop fetch parse scan decode input",
    [TOPIC_write] = "put putc write set add push append insert emit encode output out",
    [TOPIC_position] = "p q s ptr pos cur cursor offset buf top sp",
    [TOPIC_index] = "i j k idx index x y",
    [TOPIC_character] = "c ch char byte",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static struct index_map topic_of_word, topic_of_name;

/* Not <ctype.h>, whose answers depend on the locale. */
static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_letter(char c)
{
    return is_lower((char)(c | ' '));
}

static uint64_t word_key(const char *word, size_t length)
{
    uint64_t hash = 1;
    for (size_t i = 0; i < length; i++)
        hash = hash * 131 + (unsigned char)(word[i] | ' ');
    return hash | (uint64_t)1 << 63;
}

static void learn_vocabulary(void)
{
    index_map_reserve(&topic_of_word, 256);
    for (int topic = TOPIC_error; topic < TOPIC_other; topic++)
        for (const char *word = vocabulary[topic]; *word; word += *word == ' ') {
            size_t length = strcspn(word, " ");
            *index_map_at(&topic_of_word, word_key(word, length)) = topic;
            word += length;
        }
}

static int first_topic(int topic, const char *word, size_t length)
{
    int found = index_map_find(&topic_of_word, word_key(word, length));
    return found != NONE && found < topic ? found : topic;
}

static int find_topic(const char *name)
{
    if (strcmp(name, "operator==") == 0)
        return TOPIC_equal;
    if (strcmp(name, "operator!=") == 0)
        return TOPIC_unequal;
    if (strcmp(name, "operator<") == 0)
        return TOPIC_compare;
    if (!topic_of_word.size)
        learn_vocabulary();
    int topic = TOPIC_other;
    for (const char *word = name; *word;) {
        size_t length = 0;
        while (is_letter(word[length]) &&
               !(length && is_lower(word[length - 1]) && !is_lower(word[length])))
            length++;
        /* A lone letter says something only as the whole name. */
        if (length > 1 || (length == 1 && word == name && !word[1]))
            topic = first_topic(topic, word, length);
        for (size_t part = MIN_AFFIX; part < length && part <= 10; part++)
            topic = first_topic(first_topic(topic, word, part), word + length - part, part);
        word += length ? length : 1;
    }
    return topic;
}

enum topic name_topic(const char *name)
{
    if (!name)
        return TOPIC_none;
    int *topic = index_map_at(&topic_of_name, hash_text(0, name) | 1);
    if (*topic == NONE)
        *topic = find_topic(name);
    return (enum topic) * topic;
}
