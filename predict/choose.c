#include "predict/choose.h"

#include <stdlib.h>

char *predictor_choose(struct predictor *predictor, struct choices choices)
{
    predictor_classic(predictor);
    if (choices.learned) {
        struct model *model = allocate_zeroed(1, sizeof *model);
        char *problem = choices.model ? model_load(model, choices.model) : NULL;
        if (problem) {
            free(model);
            return problem;
        }
        if (!choices.model)
            model_built_in(model);
        predictor_learn(predictor, model);
    }
    return NULL;
}
