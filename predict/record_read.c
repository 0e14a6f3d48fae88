#include "predict/record.h"
#include "predict/texts.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void read_column(const char *text, int first, int count, struct column *column)
{
    size_t length = strcspn(text, ":=");
    int found = fact_named(text, length);
    column->fact = found >= first && found < first + count ? found - first : NONE;
    column->is_text = text[length] == ':';
    if (column->fact == NONE)
        return;
    if (column->is_text != (facts[found].type == FACT_TEXT) ||
        (text[length] == '=') != (facts[found].type == FACT_CHOICE)) {
        column->fact = NONE;
        return;
    }
    for (text += length; *text && !column->is_text; text += length) {
        length = strcspn(++text, "|");
        int choice = fact_choice_named(found, text, length);
        *ARRAY_ADD(column->choices) = choice == NONE ? 0 : choice;
    }
}

const char *record_read_schema(const json_t *record, struct schema *schema)
{
    const json_t *of_branch = json_object_get(record, "branch_facts"),
                 *of_arm = json_object_get(record, "arm_facts");
    if (!json_is_array(of_branch) || !json_is_array(of_arm))
        return "the lists of facts are missing";
    schema_free(schema);
    schema->branch_columns = (int)json_array_size(of_branch);
    schema->arm_columns = (int)json_array_size(of_arm);
    schema->columns =
        allocate_zeroed(schema->branch_columns + schema->arm_columns, sizeof *schema->columns);
    for (int i = 0; i < schema->branch_columns + schema->arm_columns; i++) {
        bool is_arm = i >= schema->branch_columns;
        const char *text =
            json_string_value(is_arm ? json_array_get(of_arm, i - schema->branch_columns)
                                     : json_array_get(of_branch, i));
        if (!text)
            return "a fact's name is not a string";
        read_column(text, is_arm ? BRANCH_FACT_COUNT : 0,
                    is_arm ? ARM_FACT_COUNT : BRANCH_FACT_COUNT, &schema->columns[i]);
    }
    return NULL;
}

void schema_free(struct schema *schema)
{
    for (int i = 0; i < schema->branch_columns + schema->arm_columns; i++)
        free(schema->columns[i].choices.items);
    free(schema->columns);
    *schema = (struct schema){0};
}

static bool unpack(const json_t *packed, const struct column *columns, int count,
                   const json_t *texts, int *values)
{
    const char *text = json_string_value(packed);
    for (int i = 0; text && *text; i++, text += *text == ',') {
        bool negative = *text == '-';
        int64_t value = 0;
        for (text += negative; *text >= '0' && *text <= '9' && value <= INT_MAX; text++)
            value = 10 * value + (*text - '0');
        if (i == count || (*text && *text != ',') || value > (int64_t)INT_MAX + negative)
            return false;
        const struct column *column = &columns[i];
        if (column->fact == NONE)
            continue;
        if (column->is_text && value) {
            const char *name = json_string_value(json_array_get(texts, value - 1));
            if (negative || !name)
                return false;
            values[column->fact] = text_number(name);
        } else if (column->choices.count) {
            if (negative || value >= column->choices.count)
                return false;
            values[column->fact] = column->choices.items[value];
        } else {
            values[column->fact] = (int)(negative ? -value : value);
        }
    }
    return text;
}

/* Trailing zeroes are left out, and a stored 0 need not be today's first choice. */
static void preset(const struct column *columns, int count, int *values)
{
    for (int i = 0; i < count; i++)
        if (columns[i].fact != NONE && columns[i].choices.count)
            values[columns[i].fact] = columns[i].choices.items[0];
}

const char *record_read_branch(const json_t *record, const struct schema *schema,
                               struct branches *branches)
{
    const json_t *arms = json_object_get(record, "arms"), *odds = json_object_get(record, "odds");
    const json_t *counts = json_object_get(record, "counts"),
                 *texts = json_object_get(record, "texts");
    const struct column *arm_columns = schema->columns + schema->branch_columns;
    union view view = {0};
    preset(schema->columns, schema->branch_columns, view.fact);
    if (!unpack(json_object_get(record, "facts"), schema->columns, schema->branch_columns, texts,
                view.fact))
        return "a branch's facts do not fit the file's list of facts";
    size_t count = json_array_size(arms);
    if (count < 2 || count != (size_t)view.branch.arms || count != json_array_size(odds) ||
        count != json_array_size(counts))
        return "a branch's lists disagree on its number of arms";
    int first_arm = branches->arms.count;
    for (size_t i = 0; i < count; i++) {
        const json_t *runs = json_array_get(counts, i), *probability = json_array_get(odds, i);
        view.arm = (struct arm_facts){0};
        preset(arm_columns, schema->arm_columns, view.fact + BRANCH_FACT_COUNT);
        if (!json_is_integer(runs) || json_integer_value(runs) < 0 ||
            !json_is_integer(probability) || json_integer_value(probability) < 0 ||
            json_number_value(probability) > RECORDED_ONE ||
            !unpack(json_array_get(arms, i), arm_columns, schema->arm_columns, texts,
                    view.fact + BRANCH_FACT_COUNT)) {
            branches->arms.count = first_arm;
            return "an arm's count, probability or facts are malformed";
        }
        *ARRAY_ADD(branches->arms) = (struct arm){
            view.arm, NONE, json_number_value(probability) / RECORDED_ONE, json_number_value(runs)};
    }
    *ARRAY_ADD(branches->all) =
        (struct branch){view.branch, NONE, first_arm, NONE,
                        text_number(json_string_value(json_object_get(record, "by")))};
    return NULL;
}
