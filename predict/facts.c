#include "predict/facts.h"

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
