#include "predict/record.h"

#include "predict/texts.h"

#include <math.h>
#include <stdlib.h>

static json_t *columns(int first, int count)
{
    json_t *list = json_array();
    for (const struct fact *fact = facts + first; fact < facts + first + count; fact++) {
        char *column = format_text("%s%s", fact->name, fact->type == FACT_TEXT ? ":text" : "");
        for (int i = 0; fact->choices && fact->choices[i]; i++)
            append_text(&column, "%c%s", i ? '|' : '=', fact->choices[i]);
        json_array_append_new(list, json_string_nocheck(column));
        free(column);
    }
    return list;
}

json_t *record_schema(void)
{
    return json_pack("{s:o,s:o}", "branch_facts", columns(0, BRANCH_FACT_COUNT), "arm_facts",
                     columns(BRANCH_FACT_COUNT, ARM_FACT_COUNT));
}

/* Not printf, which would be most of the cost of a report. */
static char *put_number(char *end, int value)
{
    char digits[12];
    int count = 0;
    if (value < 0)
        *end++ = '-';
    for (unsigned rest = value < 0 ? 0U - (unsigned)value : (unsigned)value; rest; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (count)
        *end++ = digits[--count];
    return end;
}

/* Numbers between commas, with nothing for 0. A text is its place in `texts`, from 1. */
static json_t *packed(const int *values, int first, int count, json_t *texts)
{
    char line[FACT_COUNT * 12], *end = line;
    for (int i = 0; i < count; i++) {
        int value = values[i];
        if (value && facts[first + i].type == FACT_TEXT) {
            json_array_append_new(texts, json_text(text_of(value)));
            value = (int)json_array_size(texts);
        }
        end = put_number(end, value);
        *end++ = ',';
    }
    while (end > line && end[-1] == ',')
        end--;
    return json_stringn_nocheck(line, end - line);
}

json_t *record_branch(const struct branch *branch, const struct arm *arms)
{
    json_t *texts = json_array(), *arm_facts = json_array(), *odds = json_array(),
           *counts = json_array();
    union view view = {.branch = branch->facts};
    json_t *branch_facts = packed(view.fact, 0, BRANCH_FACT_COUNT, texts);
    json_int_t runs = 0;
    for (int i = 0; i < branch->facts.arms; i++) {
        view.arm = arms[i].facts;
        json_array_append_new(arm_facts, packed(view.fact + BRANCH_FACT_COUNT, BRANCH_FACT_COUNT,
                                                ARM_FACT_COUNT, texts));
        json_array_append_new(odds, json_integer(llround(arms[i].probability * RECORDED_ONE)));
        json_array_append_new(counts, json_integer(llround(arms[i].count)));
        runs += llround(arms[i].count);
    }
    return json_pack("{s:I,s:o,s:o,s:o,s:o,s:o,s:o}", "runs", runs, "counts", counts, "odds", odds,
                     "by", json_text(text_of(branch->reasons)), "facts", branch_facts, "arms",
                     arm_facts, "texts", texts);
}
