#include "tool/train_export.h"

#include <endian.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Fitted probabilities are hedged, and GCC hedges again: it lays code out for an arm only when that
   is clearly the likelier. Stretching the log-odds gave fewer taken jumps at no more error. */
#define SHARPENING 1.35

struct tree {
    struct split *splits;
    struct leaf *leaves;
    size_t inner;
};

static const json_t *child(const json_t *node, const char *which)
{
    const json_t *children = json_object_get(node, "children"),
                 *first = json_array_get(children, 0);
    return json_equal(json_object_get(first, "nodeid"), json_object_get(node, which))
               ? first
               : json_array_get(children, 1);
}

/* Below a leaf that is not at the bottom, every way leads to a copy of it. */
static void place(const struct tree *tree, const json_t *node, size_t at)
{
    const char *column = json_string_value(json_object_get(node, "split"));
    if (at >= tree->inner) {
        double value =
            json_number_value(json_object_get(node, "leaf")) * SHARPENING * MODEL_LEAF_ONE;
        tree->leaves[at - tree->inner].value =
            (int16_t)htole16((uint16_t)(int16_t)lround(fmax(fmin(value, INT16_MAX), INT16_MIN)));
        return;
    }
    const json_t *below = node, *above = node;
    if (column) {
        double threshold = ceil(json_number_value(json_object_get(node, "split_condition")));
        below = child(node, "yes");
        above = child(node, "no");
        tree->splits[at] = (struct split){(uint16_t)strtol(column + 1, NULL, 10),
                                          (int32_t)htole32((uint32_t)(int32_t)threshold)};
    }
    place(tree, below, 2 * at + 1);
    place(tree, above, 2 * at + 2);
}

/* Renumbers the splits' inputs to those in use, and writes their names. */
static uint32_t name_inputs(FILE *names, const struct model_input *inputs, int input_count,
                            struct split *splits, size_t split_count)
{
    int *number = allocate_zeroed(input_count, sizeof *number), used = 0;
    number[0] = true;
    for (size_t i = 0; i < split_count; i++)
        number[splits[i].input] = true;
    for (int i = 0; i < input_count; i++) {
        const struct fact *fact = &facts[inputs[i].fact];
        if (!number[i])
            continue;
        number[i] = used++;
        fprintf(names, "%s%s%s%c", fact->name, fact->choices ? "=" : "",
                fact->choices ? fact->choices[inputs[i].choice] : "", 0);
    }
    for (size_t i = 0; i < split_count; i++)
        splits[i].input = htole16((uint16_t)number[splits[i].input]);
    free(number);
    return used;
}

bool train_export(BoosterHandle booster, const struct model_input *inputs, int input_count,
                  int depth, char **bytes, size_t *size)
{
    bst_ulong trees;
    const char **dumps;
    if (XGBoosterDumpModelEx(booster, "", 0, "json", &trees, &dumps) != 0)
        return false;
    size_t inner = ((size_t)1 << depth) - 1;
    struct split *splits = allocate_zeroed(trees * inner, sizeof *splits);
    struct leaf *leaves = allocate_zeroed(trees * (inner + 1), sizeof *leaves);
    bool ok = true;
    for (size_t i = 0; i < trees; i++) {
        json_t *root = json_loads(dumps[i], 0, NULL);
        ok &= root != NULL;
        place(&(struct tree){splits + i * inner, leaves + i * (inner + 1), inner}, root, 0);
        json_decref(root);
    }
    struct model_head head = {
        .version = htole32(MODEL_VERSION), .trees = htole32(trees), .depth = htole32(depth)};
    FILE *file = ok ? open_memstream(bytes, size) : NULL;
    if (file) {
        fwrite(&head, sizeof head, 1, file);
        head.inputs = htole32(name_inputs(file, inputs, input_count, splits, trees * inner));
        head.names_size = htole32(ftell(file) - sizeof head);
        fwrite(splits, sizeof *splits, trees * inner, file);
        fwrite(leaves, sizeof *leaves, trees * (inner + 1), file);
    }
    ok = file && fclose(file) == 0;
    if (ok) {
        memcpy(head.magic, MODEL_MAGIC, sizeof head.magic);
        memcpy(*bytes, &head, sizeof head);
        head.checksum = htole32(model_checksum(*bytes, *size));
        memcpy(*bytes, &head, sizeof head);
    }
    free(splits);
    free(leaves);
    return ok;
}
