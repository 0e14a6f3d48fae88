/* The learned predictor: boosted trees over facts, in integers so that every host agrees. The file
   is used as it lies in memory; docs/prediction.md describes it. */
#ifndef ODDS_PREDICT_MODEL_H
#define ODDS_PREDICT_MODEL_H

#include "predict/facts.h"

#define MODEL_MAGIC "odds-model\r\n"
enum { MODEL_VERSION = 1, MODEL_MAX_DEPTH = 10, MODEL_MAX_INPUTS = 4096 };

/* Leaves hold log-odds in these units. */
enum { MODEL_LEAF_ONE = 4096 };

/* Numbers are little-endian. The head is followed by `names_size` bytes of input names, each "fact"
   or "fact=choice" with a zero byte, then each tree's splits, then each tree's leaves. */
struct model_head {
    char magic[sizeof MODEL_MAGIC - 1];
    uint32_t version, checksum;
    uint32_t inputs, names_size, trees, depth;
};

/* Every tree is complete, and laid out as a binary heap. A split goes right unless the input is
   below its threshold. */
struct __attribute__((packed)) split {
    uint16_t input;
    int32_t threshold;
};

struct __attribute__((packed)) leaf {
    int16_t value;
};

/* A fact, or with a `choice` other than NONE, 1 if the fact has that value and 0 if not. */
struct model_input {
    int fact, choice;
};

struct model {
    int input_count, trees, depth;
    struct model_input *inputs;
    const struct split *splits;
    const struct leaf *leaves;
};

/* Of all that follows the checksum in a file of this size. */
uint32_t model_checksum(const char *bytes, size_t size);

/* Checks a file's bytes, which must outlive the model. Returns null, or what is wrong, for the
   caller to free. */
char *model_open(struct model *model, const char *bytes, size_t size);

/* The same for a file, whose bytes are never freed. The message names it. */
char *model_load(struct model *model, const char *path);

void model_built_in(struct model *model);

/* The model looks at a two-way branch from one of its arms only. Says whether this is that one. */
bool model_judges(const union view *view);

static inline int model_input_value(struct model_input input, const union view *view)
{
    return input.choice == NONE ? view->fact[input.fact] : view->fact[input.fact] == input.choice;
}

double model_probability(const struct model *model, const union view *view);

/* Adds to `effect`, by fact, how far each moved the arm's log-odds from an average arm's. */
void model_explain(const struct model *model, const union view *view, double effect[FACT_COUNT]);

#endif
