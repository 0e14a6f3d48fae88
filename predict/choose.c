#include "predict/choose.h"

#include "predict/rules.h"
#include "profile/files.h"

#include <stdlib.h>

/* Predictors and their copies point at these for as long as the process lives. */
static ARRAY(struct model *) models;

static char *add_model(struct predictor *predictor, const char *path)
{
    struct model *model = allocate_zeroed(1, sizeof *model);
    char *problem = path ? model_load(model, path) : NULL;
    if (problem) {
        free(model);
        return problem;
    }
    if (!path)
        model_built_in(model);
    predictor_learn(predictor, *ARRAY_ADD(models) = model);
    return NULL;
}

static char *add_rules(struct predictor *predictor, struct choices choices)
{
    char *text;
    size_t size;
    char *problem = file_read(choices.rules, RULES_MAX_SIZE, &text, &size);
    if (problem)
        return problem;
    problem = rules_read(predictor, choices.learned, choices.rules, text, size);
    free(text);
    if (!problem && choices.model && rules_learned(predictor)->off)
        problem = format_text("%s switches 'learned' off, so the model %s would go unused",
                              choices.rules, choices.model);
    return problem;
}

char *predictor_choose(struct predictor *predictor, struct choices choices)
{
    predictor_classic(predictor);
    /* The model is there even when it is off, for rules to switch on and for scores to show. */
    char *problem = add_model(predictor, choices.model);
    if (problem)
        return problem;
    if (choices.rules)
        return add_rules(predictor, choices);
    for (int i = 0; i < predictor->rules.count && !choices.learned; i++)
        predictor->rules.items[i].off = predictor->rules.items[i].number == NONE;
    return NULL;
}
