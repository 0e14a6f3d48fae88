#include "predict/facts.h"

#include <string.h>

#define AS_NAME(prefix, name) #name,
#define CHOICE(list)                                                                               \
    FACT_CHOICE, (const char *const[])                                                             \
    {                                                                                              \
        list(AS_NAME) NULL                                                                         \
    }

#define TYPE_number FACT_NUMBER, NULL
#define TYPE_flag FACT_FLAG, NULL
#define TYPE_text FACT_TEXT, NULL
#define TYPE_MOTIONS CHOICE(MOTIONS)
#define TYPE_MOTIVES CHOICE(MOTIVES)
#define TYPE_RELATIONS CHOICE(RELATIONS)
#define TYPE_RESULTS CHOICE(RESULTS)
#define TYPE_SORTS CHOICE(SORTS)
#define TYPE_SOURCES CHOICE(SOURCES)
#define TYPE_TOPICS CHOICE(TOPICS)

#define AS_ROW(name, type, meaning) {#name, TYPE_##type, meaning},
#define AS_OTHER_ROW(name, type, meaning) {"other." #name, TYPE_##type, meaning},

const struct fact facts[FACT_COUNT] = {BRANCH_FACTS(AS_ROW) ARM_FACTS(AS_ROW)
                                           ARM_FACTS(AS_OTHER_ROW)};

static bool is_named(const char *whole, const char *name, size_t length)
{
    return whole[0] == name[0] && strncmp(whole, name, length) == 0 && !whole[length];
}

int fact_named(const char *name, size_t length)
{
    for (int i = 0; i < FACT_COUNT; i++)
        if (is_named(facts[i].name, name, length))
            return i;
    return NONE;
}

int fact_choice_named(int fact, const char *name, size_t length)
{
    for (int i = 0; facts[fact].choices && facts[fact].choices[i]; i++)
        if (is_named(facts[fact].choices[i], name, length))
            return i;
    return NONE;
}
