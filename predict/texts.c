#include "predict/texts.h"

#include "profile/index_map.h"
#include "profile/memory.h"

#include <string.h>

static ARRAY(char *) texts;
static struct index_map numbers;

int text_number(const char *text)
{
    if (!text || !*text)
        return 0;
    for (uint64_t key = hash_text(0, text);; key = hash_word(key, 1)) {
        int *number = index_map_at(&numbers, key | 1);
        if (*number < 0) {
            *ARRAY_ADD(texts) = format_text("%s", text);
            return *number = texts.count;
        }
        if (strcmp(text_of(*number), text) == 0)
            return *number;
    }
}

const char *text_of(int number)
{
    return number ? texts.items[number - 1] : "";
}
