#include "predict/model.h"

#include "profile/files.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

#define MAX_MODEL_SIZE ((size_t)64 << 20)

__asm__(".pushsection .rodata\n"
        "built_in_model: .incbin \"predict/default.model\"\n"
        "built_in_model_end:\n"
        ".popsection");
extern const char built_in_model[] __attribute__((visibility("hidden")));
extern const char built_in_model_end[] __attribute__((visibility("hidden")));

/* FNV-1a. */
uint32_t model_checksum(const char *bytes, size_t size)
{
    uint32_t sum = 2166136261U;
    for (size_t i = offsetof(struct model_head, inputs); i < size; i++)
        sum = (sum ^ (unsigned char)bytes[i]) * 16777619U;
    return sum;
}

/* Inputs are mostly in the order of the facts, so the search starts where the last one ended. */
static char *find_input(const char *name, int *fact, struct model_input *input)
{
    size_t length = strcspn(name, "=");
    for (int tried = 0; strncmp(facts[*fact].name, name, length) != 0 || facts[*fact].name[length];
         *fact = (*fact + 1) % FACT_COUNT)
        if (++tried == FACT_COUNT)
            return format_text(
                "the model needs the fact '%.80s', which this odds lacks; upgrade, or fit it again",
                name);
    *input = (struct model_input){
        *fact, name[length] ? fact_choice_named(*fact, name + length + 1, strlen(name + length + 1))
                            : NONE};
    bool fits = facts[*fact].type == FACT_CHOICE ? input->choice != NONE
                                                 : facts[*fact].type != FACT_TEXT && !name[length];
    return fits ? NULL
                : format_text("the model needs '%.80s', which is not how this odds knows that "
                              "fact; upgrade, or fit it again",
                              name);
}

static char *lay_out(struct model *model, const char *bytes, size_t size)
{
    struct model_head head;
    memcpy(&head, bytes, sizeof head);
    uint64_t inputs = le32toh(head.inputs), names_size = le32toh(head.names_size),
             trees = le32toh(head.trees), depth = le32toh(head.depth);
    if (depth > MODEL_MAX_DEPTH || inputs < 1 || inputs > MODEL_MAX_INPUTS ||
        size != sizeof head + names_size +
                    trees * ((sizeof(struct split) + sizeof(struct leaf)) << depth) -
                    trees * sizeof(struct split))
        return format_text("the model is damaged: its size does not fit its head");
    const char *name = bytes + sizeof head, *names_end = name + names_size;
    const struct split *splits = (const struct split *)names_end;
    *model = (struct model){(int)inputs, (int)trees,
                            (int)depth,  allocate_zeroed(inputs, sizeof *model->inputs),
                            splits,      (const struct leaf *)(splits + (trees << depth) - trees)};
    for (int i = 0, fact = 0; i < model->input_count; i++, name += strlen(name) + 1) {
        char *problem = memchr(name, 0, names_end - name)
                            ? find_input(name, &fact, &model->inputs[i])
                            : format_text("the model is damaged: it names too few inputs");
        if (problem)
            return problem;
    }
    return NULL;
}

char *model_open(struct model *model, const char *bytes, size_t size)
{
    struct model_head head;
    *model = (struct model){0};
    if (size < sizeof head || memcmp(bytes, MODEL_MAGIC, sizeof head.magic) != 0)
        return format_text("this is not a model from 'odds fit', or it was copied as text");
    memcpy(&head, bytes, sizeof head);
    if (le32toh(head.version) != MODEL_VERSION)
        return format_text("the model has format version %u, and this odds reads %d",
                           le32toh(head.version), MODEL_VERSION);
    if (le32toh(head.checksum) != model_checksum(bytes, size))
        return format_text("the model is damaged or cut short: its checksum is wrong");
    char *problem = lay_out(model, bytes, size);
    for (const struct split *split = model->splits;
         !problem && split < (const struct split *)model->leaves; split++)
        if (le16toh(split->input) >= model->input_count)
            problem =
                format_text("the model is damaged: a tree tests an input that it does not name");
    if (problem)
        free(model->inputs);
    return problem;
}

char *model_load(struct model *model, const char *path)
{
    char *bytes;
    size_t size;
    char *problem = file_read(path, MAX_MODEL_SIZE, &bytes, &size);
    if (problem)
        return problem;
    char *cause = model_open(model, bytes, size);
    if (!cause)
        return NULL;
    problem = format_text("%s: %s", path, cause);
    free(cause);
    free(bytes);
    return problem;
}

/* The tests check it as they would a user's; every compile need not. */
void model_built_in(struct model *model)
{
    if (lay_out(model, built_in_model, built_in_model_end - built_in_model))
        abort();
}
